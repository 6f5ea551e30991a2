package dev.graft.text;

/**
 * How sure a parser is of a tree, in the measures of Attardi et al. (2011).
 *
 * @param logLikelihood the natural logarithm of the product of the steps' probabilities
 * @param average the mean step probability
 * @param lowest the lowest step probability
 * @param highest the highest step probability
 * @param margin the smallest lead, over the steps, of the action taken over the next best; NaN if
 *     it is unknown
 * @param arcs the probability of each word's head and relation; word {@code id} is at {@code id -
 *     1}
 */
public record Confidence(
    double logLikelihood,
    double average,
    double lowest,
    double highest,
    double margin,
    float[] arcs) {
  public Confidence(
      double logLikelihood, double average, double lowest, double highest, float[] arcs) {
    this(logLikelihood, average, lowest, highest, Double.NaN, arcs);
  }
}
