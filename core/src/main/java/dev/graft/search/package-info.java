/** Internal, and free to change in any release: patterns in Grew's syntax. */
@NullMarked
package dev.graft.search;

import org.jspecify.annotations.NullMarked;
