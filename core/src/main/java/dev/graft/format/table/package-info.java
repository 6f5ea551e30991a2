/** Internal, and free to change in any release: tables for spreadsheets and scripts. */
@NullMarked
package dev.graft.format.table;

import org.jspecify.annotations.NullMarked;
