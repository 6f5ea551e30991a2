package dev.graft.workbench.draft;

import dev.graft.error.GraftException;

/** Turns down what the annotator asked for, with the cause for the page to show. */
public final class Refusals {
  private Refusals() {}

  public static void require(boolean condition, String problem) {
    if (!condition) {
      throw new GraftException(problem);
    }
  }
}
