package dev.graft.job;

import dev.graft.eval.Scorer;
import dev.graft.format.Format;

/** What is chosen for a user who does not say. */
public final class Defaults {
  private Defaults() {}

  /** The scorer of the shared task that a gold file's format comes from. */
  public static Scorer scorer(Format gold) {
    return switch (gold) {
      case CONLLX -> Scorer.CONLL_X;
      case CONLL08 -> Scorer.CONLL_2008;
      case CONLL09, CONLL09_PREDICTED -> Scorer.CONLL_2009;
      default -> Scorer.CONLL_2018;
    };
  }
}
