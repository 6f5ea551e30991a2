package dev.graft.learn.linear;

import org.jspecify.annotations.Nullable;

/** A weight for each pair of a feature and a label: a finished model, or one in training. */
public interface Weights {
  /** The number of labels. */
  int labels();

  /**
   * Sets each label's score to the sum of its weights for features {@code from} to {@code to - 1}.
   *
   * @param wanted the only labels whose scores will be read, or null for all
   * @param scores at least {@link #labels()} long
   */
  void score(FeatureBuffer features, int from, int to, int @Nullable [] wanted, float[] scores);

  /** The weight of one key for one label. */
  float weight(int key, int label);
}
