/** Changes to the annotation: the annotator's operations, and imports. */
@NullMarked
package dev.graft.workbench.desk;

import org.jspecify.annotations.NullMarked;
