/**
 * {@code graft workbench}: the loop of selection, correction and adaptation in a browser.
 *
 * <p>{@code Workbench} joins the parts, and {@code Server} gives each call of the page to one of
 * them. A sentence goes from the {@code Pool} through the {@code Ranker} or the {@code HeldOut}
 * draw into the {@code Queue}, and to the {@code Desk}, where it is edited as a {@code Draft}. The
 * {@code Trainer} learns from the finished ones, and {@code Scores} measures each round. All state
 * is in the {@code Database} and the {@code Folder}, so the process may end at any moment.
 */
@NullMarked
package dev.graft.workbench;

import org.jspecify.annotations.NullMarked;
