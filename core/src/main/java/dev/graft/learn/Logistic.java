package dev.graft.learn;

import java.util.List;

/** Logistic regression over a few dense features, as calibration needs (Platt 1999). */
public final class Logistic {
  private static final int SWEEPS = 100;

  /** One observation. */
  public record Point(float[] features, boolean positive) {}

  private Logistic() {}

  public static float probability(float[] weights, float[] features) {
    return (float) sigmoid(margin(weights, features));
  }

  /** The most likely weights under a Gaussian prior, by coordinate-wise Newton steps. */
  public static float[] fit(List<Point> points, float[] prior, double precision) {
    float[] weights = prior.clone();
    double[] margins =
        points.stream().mapToDouble(point -> margin(weights, point.features)).toArray();
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
      for (int j = 0; j < weights.length; j++) {
        double gradient = precision * (weights[j] - prior[j]);
        double curvature = precision;
        for (int i = 0; i < margins.length; i++) {
          double p = sigmoid(margins[i]);
          float x = points.get(i).features[j];
          gradient += (p - (points.get(i).positive ? 1 : 0)) * x;
          curvature += p * (1 - p) * x * x;
        }
        // Far from the optimum the curvature is too flat to trust.
        double step = Math.max(-0.25, Math.min(0.25, -gradient / curvature));
        weights[j] += (float) step;
        for (int i = 0; i < margins.length; i++) {
          margins[i] += step * points.get(i).features[j];
        }
      }
    }
    return weights;
  }

  private static double margin(float[] weights, float[] features) {
    double sum = 0;
    for (int j = 0; j < weights.length; j++) {
      sum += weights[j] * features[j];
    }
    return sum;
  }

  private static double sigmoid(double x) {
    return 1 / (1 + Math.exp(-x));
  }
}
