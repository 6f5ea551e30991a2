/** Internal, and free to change in any release: the tab-separated formats. */
@NullMarked
package dev.graft.format.columns;

import org.jspecify.annotations.NullMarked;
