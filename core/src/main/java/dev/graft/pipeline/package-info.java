/** Internal, and free to change in any release: models, and the order of their stages. */
@NullMarked
package dev.graft.pipeline;

import org.jspecify.annotations.NullMarked;
