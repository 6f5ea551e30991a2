/** The rounds of adaptation, and their scores. */
@NullMarked
package dev.graft.workbench.learn;

import org.jspecify.annotations.NullMarked;
