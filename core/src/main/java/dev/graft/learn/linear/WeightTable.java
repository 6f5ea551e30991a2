package dev.graft.learn.linear;

import org.jspecify.annotations.Nullable;

/** The weights of a model by feature key and label. */
sealed interface WeightTable permits Rows, NarrowRows {
  /** The number of labels. */
  int width();

  /** Adds the rows of some keys to the scores of the wanted labels, and perhaps of others. */
  void addTo(int[] keys, int from, int to, int @Nullable [] wanted, float[] scores);

  boolean has(int key);

  float get(int key, int label);

  /** The same weights in the general form, which must not be changed. */
  Rows rows();
}
