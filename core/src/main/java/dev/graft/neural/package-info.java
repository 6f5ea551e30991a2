/**
 * Internal, and free to change in any release: the trunk that neural stages share, the layers of
 * their heads, and their training.
 */
@NullMarked
package dev.graft.neural;

import org.jspecify.annotations.NullMarked;
