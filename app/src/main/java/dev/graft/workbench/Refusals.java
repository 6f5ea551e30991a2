package dev.graft.workbench;

import dev.graft.error.GraftException;

/** Turns down what the annotator asked for, with the cause for the page to show. */
final class Refusals {
  private Refusals() {}

  static void require(boolean condition, String problem) {
    if (!condition) {
      throw new GraftException(problem);
    }
  }
}
