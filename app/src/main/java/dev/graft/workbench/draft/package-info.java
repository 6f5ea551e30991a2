/** A sentence under correction, and what the annotator can do to it. Nothing here is stored. */
@NullMarked
package dev.graft.workbench.draft;

import org.jspecify.annotations.NullMarked;
