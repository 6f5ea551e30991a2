/** Internal, and free to change in any release: JSON Lines. */
@NullMarked
package dev.graft.format.json;

import org.jspecify.annotations.NullMarked;
