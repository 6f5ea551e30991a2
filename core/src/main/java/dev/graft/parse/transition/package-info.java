/** Internal, and free to change in any release: transition parsing, and the fast profile's MLP. */
@NullMarked
package dev.graft.parse.transition;

import org.jspecify.annotations.NullMarked;
