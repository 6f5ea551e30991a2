/** The Java side of the Python package. Both ship in one wheel, so their protocol is private. */
@NullMarked
package dev.graft.bridge;

import org.jspecify.annotations.NullMarked;
