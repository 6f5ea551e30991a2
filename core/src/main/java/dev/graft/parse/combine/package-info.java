/** Internal, and free to change in any release: voting among parses. */
@NullMarked
package dev.graft.parse.combine;

import org.jspecify.annotations.NullMarked;
