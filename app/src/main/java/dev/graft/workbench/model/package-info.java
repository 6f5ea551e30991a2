/** The starting model, each round's, and which is in use. */
@NullMarked
package dev.graft.workbench.model;

import org.jspecify.annotations.NullMarked;
