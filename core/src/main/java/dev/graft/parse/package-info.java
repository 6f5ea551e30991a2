/** Internal, and free to change in any release: the dependency parsers. */
@NullMarked
package dev.graft.parse;

import org.jspecify.annotations.NullMarked;
