/** Internal, and free to change in any release: kernels and decoders. */
@NullMarked
package dev.graft.math;

import org.jspecify.annotations.NullMarked;
