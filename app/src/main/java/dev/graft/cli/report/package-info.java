/** What commands show: progress, tables, JSON, CSV and plots. */
@NullMarked
package dev.graft.cli.report;

import org.jspecify.annotations.NullMarked;
