/**
 * Part of the public API: its exceptions, all unchecked and all a {@link
 * dev.graft.error.GraftException}.
 */
@NullMarked
package dev.graft.error;

import org.jspecify.annotations.NullMarked;
