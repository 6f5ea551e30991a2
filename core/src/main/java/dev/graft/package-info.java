/**
 * The public API; start at {@link dev.graft.Graft}. Every package below this one is internal,
 * except {@link dev.graft.error}.
 */
@NullMarked
package dev.graft;

import org.jspecify.annotations.NullMarked;
