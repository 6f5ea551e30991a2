/** Internal, and free to change in any release: facts from propositions. */
@NullMarked
package dev.graft.extract;

import org.jspecify.annotations.NullMarked;
