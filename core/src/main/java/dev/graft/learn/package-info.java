/** Internal, and free to change in any release: what all learners share. */
@NullMarked
package dev.graft.learn;

import org.jspecify.annotations.NullMarked;
