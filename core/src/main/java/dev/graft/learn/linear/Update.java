package dev.graft.learn.linear;

import java.util.Arrays;

/** The negative subgradient of a mini-batch's loss, as a list of its non-zero terms. */
public final class Update {
  private int[] keys = {};
  private int[] labels = {};
  private float[] amounts = {};
  private int size;

  Update() {}

  /** Moves a label's weights for features {@code from} to {@code to - 1}. */
  public void add(FeatureBuffer features, int from, int to, int label, float amount) {
    int start = append(to - from, label, amount);
    System.arraycopy(features.keys(), from, keys, start, to - from);
  }

  void add(int key, int label, float amount) {
    int at = append(1, label, amount);
    keys[at] = key;
  }

  /** Adds terms whose keys are still to be set, and returns the place of the first. */
  private int append(int count, int label, float amount) {
    int start = size;
    size += count;
    if (size > keys.length) {
      keys = Arrays.copyOf(keys, 2 * size);
      labels = Arrays.copyOf(labels, 2 * size);
      amounts = Arrays.copyOf(amounts, 2 * size);
    }
    Arrays.fill(labels, start, size, label);
    Arrays.fill(amounts, start, size, amount);
    return start;
  }

  void forEach(Rows.Visitor visitor) {
    for (int i = 0; i < size; i++) {
      visitor.visit(keys[i], labels[i], amounts[i]);
    }
  }

  /** Brings the rows that this update touches into the cache. */
  void prefetch(Rows rows) {
    rows.prefetch(keys, 0, size);
  }

  void clear() {
    size = 0;
  }
}
