/** The work of commands that Python calls too, and that the Java library does not offer. */
@NullMarked
package dev.graft.cli.job;

import org.jspecify.annotations.NullMarked;
