/** Internal, and free to change in any release: the shared tasks' scores. */
@NullMarked
package dev.graft.eval;

import org.jspecify.annotations.NullMarked;
