package dev.graft.learn.linear;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Weights in training: a frozen prior plus a difference, with the running average of that
 * difference. Shrinking and averaging take constant time, so a step costs only its own features.
 */
final class Iterate implements Weights {
  /** Below this scale, floats would lose the small terms of the average. */
  private static final double MIN_SCALE = 1e-3;

  private final WeightTable prior;
  private final double newVariance;

  // The difference is scale * direction, and the sum of its past values is
  // sumOfScales * direction + correction.
  private final Rows direction;
  private final Rows correction;
  private double scale = 1;
  private double sumOfScales;
  private long accumulated;
  private double squaredLength;

  Iterate(LinearModel prior, int labels, double newVariance) {
    this.newVariance = newVariance;
    this.prior = prior.table();
    direction = new Rows(labels, 0, 0);
    correction = new Rows(labels, 0, 0);
  }

  @Override
  public int labels() {
    return direction.width();
  }

  @Override
  public void score(
      FeatureBuffer features, int from, int to, int @Nullable [] wanted, float[] scores) {
    int labels = labels();
    Arrays.fill(scores, 0, labels, 0);
    direction.addTo(features.keys(), from, to, wanted, scores);
    float factor = (float) scale;
    for (int label = 0; label < labels; label++) {
      scores[label] *= factor;
    }
    if (prior.width() > 0) {
      prior.addTo(features.keys(), from, to, wanted, scores);
    }
  }

  @Override
  public float weight(int key, int label) {
    return (float) scale * direction.get(key, label) + prior.get(key, label);
  }

  /** The distance from the prior, in standard deviations. */
  double distance() {
    return scale * Math.sqrt(Math.max(0, squaredLength));
  }

  /** Moves towards the prior, to a positive fraction of the distance. */
  void shrink(double factor) {
    scale *= factor;
    if (scale < MIN_SCALE) {
      settleSum();
      direction.scale((float) scale);
      squaredLength *= scale * scale;
      scale = 1;
    }
  }

  void add(Update update, double rate) {
    update.prefetch(direction);
    update.prefetch(correction);
    update.forEach(
        (key, label, amount) -> {
          double variance = newVariance == 1 || prior.has(key) ? 1 : newVariance;
          float step = (float) (variance * amount * rate / scale);
          squaredLength += step * (2.0 * direction.add(key, label, step) + step) / variance;
          if (sumOfScales > 0) {
            correction.add(key, label, (float) (-sumOfScales * step));
          }
        });
  }

  /** Counts the present weights towards the average. */
  void accumulate() {
    sumOfScales += scale;
    accumulated++;
  }

  /** The average difference from the prior. Ends the training. */
  Rows average() {
    settleSum();
    correction.scale((float) (1.0 / accumulated));
    return correction;
  }

  private void settleSum() {
    if (sumOfScales > 0) {
      direction.forEach(
          (key, label, weight) -> correction.add(key, label, (float) (sumOfScales * weight)));
      sumOfScales = 0;
    }
  }
}
