/**
 * {@code graft workbench}: the loop of selection, correction and adaptation in a browser.
 *
 * <p>{@code Workbench} joins the parts, and {@code WorkbenchServer} gives each call of the page to
 * one of them. A sentence goes from the {@code Pool} through the {@code Ranking} or the {@code
 * HeldOut} draw into the {@code Queue}, and to the {@code Desk}, which applies each {@code
 * Operation} to its {@code Draft}. {@code Rounds} learns from the finished ones. All state is in
 * the {@code Database} and the {@code ProjectFolder}, so the process may end at any moment.
 */
@NullMarked
package dev.graft.workbench;

import org.jspecify.annotations.NullMarked;
