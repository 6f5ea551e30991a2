/** Internal, and free to change in any release: the biaffine parser. */
@NullMarked
package dev.graft.parse.graph;

import org.jspecify.annotations.NullMarked;
