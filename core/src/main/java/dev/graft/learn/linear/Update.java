package dev.graft.learn.linear;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/** The negative subgradient of a mini-batch's loss, as a list of its non-zero terms. */
public final class Update {
  private final IntArrayList keys = new IntArrayList();
  private final IntArrayList labels = new IntArrayList();
  private final DoubleArrayList amounts = new DoubleArrayList();

  Update() {}

  /** Moves a label's weights for features {@code from} to {@code to - 1}. */
  public void add(FeatureBuffer features, int from, int to, int label, float amount) {
    for (int i = from; i < to; i++) {
      add(features.keys()[i], label, amount);
    }
  }

  void add(int key, int label, float amount) {
    keys.add(key);
    labels.add(label);
    amounts.add(amount);
  }

  void forEach(Rows.Visitor visitor) {
    for (int i = 0; i < keys.size(); i++) {
      visitor.visit(keys.getInt(i), labels.getInt(i), (float) amounts.getDouble(i));
    }
  }

  /** Brings the rows that this update touches into the cache. */
  void prefetch(Rows rows) {
    rows.prefetch(keys.elements(), 0, keys.size());
  }

  void clear() {
    keys.clear();
    labels.clear();
    amounts.clear();
  }
}
