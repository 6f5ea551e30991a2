package dev.graft.experiment;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** One series' mean scores by the amount of annotation, and what follows from them. */
public record LearningCurve(NavigableMap<Integer, Double> scores) {
  /** A round that gains fewer points than this is within the noise of most test sets. */
  private static final double WORTHWHILE = 0.5;

  /** The rounds that a forecast is fitted to. */
  private static final int RECENT = 3;

  public static LearningCurve of(Curves curves, String measure, String series) {
    NavigableMap<Integer, Double> scores = new TreeMap<>();
    for (int size : curves.sizes()) {
      Curves.Summary summary = curves.summary(measure, series, size);
      if (summary != null) {
        scores.put(size, summary.mean());
      }
    }
    return new LearningCurve(scores);
  }

  /** The size at which it first reaches a score, by linear interpolation; NaN if it never does. */
  public double sizeFor(double score) {
    for (Map.Entry<Integer, Double> point : scores.entrySet()) {
      if (point.getValue() >= score) {
        Map.Entry<Integer, Double> before = scores.lowerEntry(point.getKey());
        if (before == null) {
          return point.getKey();
        }
        double share = (score - before.getValue()) / (point.getValue() - before.getValue());
        return before.getKey() + share * (point.getKey() - before.getKey());
      }
    }
    return Double.NaN;
  }

  /**
   * The gain to expect from another round as large as the last, or NaN before the second. Scores
   * grow with the logarithm of the size, so this extends a least-squares line in that.
   */
  public double nextGain() {
    List<Integer> sizes =
        scores.tailMap(0, false).descendingKeySet().stream().limit(RECENT).toList();
    if (sizes.size() < 2) {
      return Double.NaN;
    }
    double mean = sizes.stream().mapToDouble(Math::log).sum() / sizes.size();
    double covariance = 0;
    double variance = 0;
    for (Map.Entry<Integer, Double> point :
        scores.tailMap(sizes.get(sizes.size() - 1)).entrySet()) {
      double x = Math.log(point.getKey()) - mean;
      covariance += x * point.getValue();
      variance += x * x;
    }
    return Math.max(0, covariance / variance) * Math.log(2 - sizes.get(1) / (double) sizes.get(0));
  }

  /** Whether another round is likely to pay, as a sentence. */
  public String advice() {
    double gain = nextGain();
    return Double.isNaN(gain)
        ? "it takes two rounds to tell whether another will pay"
        : String.format(
            Locale.ROOT,
            "another round like the last should gain about %.2f, so it is %s to pay",
            gain,
            gain < WORTHWHILE ? "unlikely" : "likely");
  }
}
