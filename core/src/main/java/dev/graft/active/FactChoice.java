package dev.graft.active;

import dev.graft.text.Column;
import dev.graft.text.Proposition;
import dev.graft.text.Sentence;
import java.util.Set;
import java.util.stream.Stream;

/** The rule by which single facts are selected, for an annotator who sees no trees. */
public final class FactChoice {
  /**
   * A model is least sure of nouns, as in "this Agreement", and of headings, which users want
   * least.
   */
  private static final double NOUN = 0.5;

  private static final double NO_CLAUSE = 0.3;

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

  /** A fact's doubt, as far as it is a reason to ask. */
  public static double claim(Sentence sentence, int predicate, double doubt) {
    boolean noun = Set.of("NOUN", "PROPN").contains(sentence.get(Column.UPOS, predicate));
    boolean clause =
        !sentence.has(Column.UPOS)
            || Stream.of(sentence.column(Column.UPOS)).anyMatch(Set.of("VERB", "AUX")::contains);
    return doubt * (noun ? NOUN : 1) * (clause ? 1 : NO_CLAUSE);
  }

  /**
   * What it is worth to ask about a fact.
   *
   * @param facts how many of its verb the pool has
   * @param answered how many of those have been answered, or are about to be
   */
  public static double worth(double claim, long facts, long answered) {
    return claim * Math.sqrt(facts / (1.0 + answered));
  }
}
