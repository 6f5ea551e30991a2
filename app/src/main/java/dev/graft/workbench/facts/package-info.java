/** The pool's facts under the model in use, in words that need no linguistics. */
@NullMarked
package dev.graft.workbench.facts;

import org.jspecify.annotations.NullMarked;
