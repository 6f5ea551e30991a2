/** Internal, and free to change in any release: learning curves. */
@NullMarked
package dev.graft.experiment;

import org.jspecify.annotations.NullMarked;
