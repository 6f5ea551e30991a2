/** The database and the files of a project. */
@NullMarked
package dev.graft.workbench.store;

import org.jspecify.annotations.NullMarked;
