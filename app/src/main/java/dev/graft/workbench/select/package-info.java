/** From raw text to the queue of sentences that wait for the annotator. */
@NullMarked
package dev.graft.workbench.select;

import org.jspecify.annotations.NullMarked;
