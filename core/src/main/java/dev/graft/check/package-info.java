/** Internal, and free to change in any release: what {@code graft check} finds in a file. */
@NullMarked
package dev.graft.check;

import org.jspecify.annotations.NullMarked;
