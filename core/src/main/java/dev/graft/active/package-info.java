/** Internal, and free to change in any release: selection strategies. */
@NullMarked
package dev.graft.active;

import org.jspecify.annotations.NullMarked;
