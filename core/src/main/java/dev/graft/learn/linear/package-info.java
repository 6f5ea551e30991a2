/** Internal, and free to change in any release: linear models. */
@NullMarked
package dev.graft.learn.linear;

import org.jspecify.annotations.NullMarked;
