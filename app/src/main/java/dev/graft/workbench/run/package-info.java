/** The options of a run, and its background threads. */
@NullMarked
package dev.graft.workbench.run;

import org.jspecify.annotations.NullMarked;
