/** Internal, and free to change in any release: output for people, on a terminal and as SVG. */
@NullMarked
package dev.graft.format.picture;

import org.jspecify.annotations.NullMarked;
