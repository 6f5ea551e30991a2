/**
 * Internal, and free to change in any release: lines, encodings, gzip and files that appear whole.
 */
@NullMarked
package dev.graft.format.bytes;

import org.jspecify.annotations.NullMarked;
