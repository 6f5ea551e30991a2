/** Groups of options that several commands share. */
@NullMarked
package dev.graft.cli.options;

import org.jspecify.annotations.NullMarked;
