/** Internal, and free to change in any release: neural networks. */
@NullMarked
package dev.graft.learn.neural;

import org.jspecify.annotations.NullMarked;
