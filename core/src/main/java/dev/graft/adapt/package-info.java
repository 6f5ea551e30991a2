/** Internal, and free to change in any release: methods of adaptation. */
@NullMarked
package dev.graft.adapt;

import org.jspecify.annotations.NullMarked;
