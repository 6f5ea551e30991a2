/** The command line: one class a command, each thin over the jobs in core. */
@NullMarked
package dev.graft.cli;

import org.jspecify.annotations.NullMarked;
