package dev.graft.active;

import dev.graft.text.Proposition;
import dev.graft.text.Sentence;

/** The rule by which single facts are selected, for an annotator who sees no trees. */
public final class FactChoice {
  private FactChoice() {}

  /**
   * The probability that a predicate's fact is wrong, in its parties or in its sense.
   *
   * @param confidence that of its row in the table of facts, or NaN
   */
  public static double doubt(Sentence sentence, int predicate, double confidence) {
    double right = Double.isNaN(confidence) ? 1 : confidence;
    for (Proposition proposition : sentence.propositions()) {
      for (Proposition.Decision decision : proposition.decisions()) {
        right *=
            proposition.predicate() == predicate && decision.word() == 0
                ? decision.probability()
                : 1;
      }
    }
    return 1 - right;
  }

  /**
   * What it is worth to ask about a fact.
   *
   * @param facts how many of its verb the pool has
   * @param answered how many of those have been answered, or are about to be
   */
  public static double worth(double doubt, long facts, long answered) {
    return doubt * Math.sqrt(facts / (1.0 + answered));
  }
}
