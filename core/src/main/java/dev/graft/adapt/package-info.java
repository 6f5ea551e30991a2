/** Internal, and free to change in any release: what adaptation needs besides the learners. */
@NullMarked
package dev.graft.adapt;

import org.jspecify.annotations.NullMarked;
