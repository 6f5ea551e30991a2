/** Internal, and free to change in any release: what the stages have in common. */
@NullMarked
package dev.graft.stage;

import org.jspecify.annotations.NullMarked;
