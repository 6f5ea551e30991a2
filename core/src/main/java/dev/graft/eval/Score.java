package dev.graft.eval;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * A row of a report, in percent.
 *
 * @param counts what it was worked out from; null for an average of other scores
 * @param alignedAccuracy the accuracy over words that have a counterpart, or NaN
 */
public record Score(
    String name,
    double precision,
    double recall,
    double f1,
    @Nullable Counts counts,
    double alignedAccuracy) {
  public static Score of(String name, Counts counts) {
    return of(name, counts, Double.NaN);
  }

  static Score of(String name, Counts counts, double alignedAccuracy) {
    return new Score(
        name, counts.precision(), counts.recall(), counts.f1(), counts, alignedAccuracy);
  }

  static Score share(String name, long right, long all) {
    return of(name, new Counts(right, all, all));
  }

  static Score macro(String name, Counts first, Counts second) {
    double precision = (first.precision() + second.precision()) / 2;
    double recall = (first.recall() + second.recall()) / 2;
    double f1 = precision + recall == 0 ? 0 : 2 * precision * recall / (precision + recall);
    return new Score(name, precision, recall, f1, null, Double.NaN);
  }

  /** Two decimals, rounded as C's printf rounds: String.format differs on ties such as 3.125. */
  public static BigDecimal rounded(double score) {
    return new BigDecimal(score).setScale(2, RoundingMode.HALF_EVEN);
  }
}
