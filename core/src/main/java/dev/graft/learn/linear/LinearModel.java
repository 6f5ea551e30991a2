package dev.graft.learn.linear;

import dev.graft.error.GraftException;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Immutable sparse weights for features and numbered labels. Weights are rounded as in the model
 * file, so a model scores the same before and after saving, in any order of addition.
 */
public final class LinearModel implements Weights {
  /** No features and no labels: the prior of a model trained from nothing. */
  public static final LinearModel EMPTY = new LinearModel(new Rows(0, 0, 0));

  static final int MAX_LABELS = Character.MAX_VALUE;

  /** Weights are multiples of one over this; the SVM's margin is 1. */
  static final float RESOLUTION = 256;

  private final WeightTable table;

  LinearModel(WeightTable table) {
    this.table = table;
  }

  /** A model in which each feature has a weight for one label. */
  public static LinearModel of(int width, FeatureBuffer features, int[] labels, float[] weights) {
    Rows rows = new Rows(width, features.size(), 0);
    for (int i = 0; i < features.size(); i++) {
      rows.add(features.keys()[i], labels[i], weights[i]);
    }
    return EMPTY.plus(rows, 0);
  }

  @Override
  public int labels() {
    return table.width();
  }

  @Override
  public void score(
      FeatureBuffer features, int from, int to, int @Nullable [] wanted, float[] scores) {
    Arrays.fill(scores, 0, labels(), 0);
    table.addTo(features.keys(), from, to, wanted, scores);
  }

  @Override
  public float weight(int key, int label) {
    return table.get(key, label);
  }

  /** The number of weights that are not zero. */
  public int size() {
    int[] count = {0};
    table.rows().forEach((key, label, weight) -> count[0]++);
    return count[0];
  }

  /** {@code (1 - share) * this + share * other}, for models that number their labels alike. */
  public LinearModel interpolate(LinearModel other, float share) {
    Rows sum = new Rows(table.rows(), Math.max(labels(), other.labels()));
    sum.scale(1 - share);
    other.table.rows().forEach((key, label, weight) -> sum.add(key, label, share * weight));
    return EMPTY.plus(sum, 0);
  }

  /** This model without the weights that are smaller than a threshold. */
  public LinearModel pruned(float threshold) {
    return EMPTY.plus(table.rows(), threshold);
  }

  /** This model plus the differences that are at least {@code threshold} in size. */
  LinearModel plus(Rows difference, float threshold) {
    Rows sum = new Rows(table.rows(), difference.width());
    difference.forEach(
        (key, label, weight) -> {
          float rounded = Math.round(weight * RESOLUTION) / RESOLUTION;
          if (rounded != 0 && Math.abs(weight) >= threshold) {
            sum.add(key, label, rounded);
          }
        });
    return new LinearModel(sum);
  }

  /** The model of these keys alone. */
  LinearModel only(IntSet keys) {
    Rows rows = table.rows();
    Rows kept = new Rows(labels(), keys.size(), 0);
    int[] labels = new int[labels()];
    float[] weights = new float[labels()];
    keys.forEach(
        (int key) -> {
          int size = rows.copyRow(key, labels, weights);
          if (size > 0) {
            kept.put(key, labels, weights, size);
          }
        });
    return new LinearModel(kept);
  }

  WeightTable table() {
    return table;
  }

  static void checkLabels(int labels) {
    if (labels > MAX_LABELS) {
      throw new GraftException(
          "the data has " + labels + " different labels; the limit is " + MAX_LABELS);
    }
  }

  public void write(SectionWriter out) {
    RowCodec.write(table.rows(), out);
  }

  public static LinearModel read(SectionReader in) {
    return new LinearModel(RowCodec.read(in));
  }
}
