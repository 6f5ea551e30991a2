/** Internal, and free to change in any release: the model file. */
@NullMarked
package dev.graft.store;

import org.jspecify.annotations.NullMarked;
