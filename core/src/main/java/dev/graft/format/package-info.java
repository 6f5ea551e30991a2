/** Internal, and free to change in any release: readers and writers. */
@NullMarked
package dev.graft.format;

import org.jspecify.annotations.NullMarked;
