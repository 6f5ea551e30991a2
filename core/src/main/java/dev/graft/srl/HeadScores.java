package dev.graft.srl;

import dev.graft.learn.linear.FeatureBuffer;
import dev.graft.learn.linear.LinearModel;
import dev.graft.learn.linear.Stack;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * A head's probabilities as features of a linear model: one for each likely class, with the level
 * of its logarithm. Their weights start as a product of the two models, and adaptation moves them
 * like any other. Part of the model format.
 */
final class HeadScores {
  /** The head's share of the product. */
  private static final float SHARE = 0.5f;

  /** The first template, clear of the others. */
  private static final int TEMPLATE = 200;

  /** A class gets no vote if it is less likely than so many levels, each of this many nats. */
  private static final int LEVELS = 24;

  private static final double NATS = 0.25;

  /** The log odds that weigh as much as an SVM's margin. */
  private static final double MARGIN = 3;

  private HeadScores() {}

  static void add(float[] probabilities, FeatureBuffer features) {
    float least = (float) Math.exp(-NATS * LEVELS);
    for (int label = 0; label < probabilities.length; label++) {
      if (probabilities[label] > least) {
        features.add(TEMPLATE, label, Math.round(-Math.log(probabilities[label]) / NATS));
      }
    }
  }

  /**
   * A model with weights for the votes.
   *
   * @param labels the model's label for each of the head's classes, or -1
   */
  static Stack weighed(Stack linear, int[] labels) {
    FeatureBuffer features = new FeatureBuffer();
    IntArrayList voted = new IntArrayList();
    FloatArrayList weights = new FloatArrayList();
    for (int label = 0; label < labels.length; label++) {
      for (int level = 0; level < LEVELS && labels[label] >= 0; level++) {
        features.add(TEMPLATE, label, level);
        voted.add(labels[label]);
        weights.add((float) ((LEVELS - level) * NATS / MARGIN));
      }
    }
    LinearModel votes =
        LinearModel.of(
            linear.model().labels(), features, voted.toIntArray(), weights.toFloatArray());
    return new Stack(linear.model().interpolate(votes, SHARE), null);
  }
}
