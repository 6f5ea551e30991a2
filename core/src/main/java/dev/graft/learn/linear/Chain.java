package dev.graft.learn.linear;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * A sequence of positions to label, each with its features, its allowed labels and, for training,
 * its gold label. Add a position's features to {@link #features()}, then call {@link #endPosition}.
 */
public final class Chain {
  /** The gold label of a position that nobody has labelled: it is left out of the loss. */
  public static final int UNKNOWN = -1;

  private final FeatureBuffer features;
  private int[] ends;
  private int[] gold;
  private int[] @Nullable [] allowed;
  private int length;

  public Chain() {
    features = new FeatureBuffer();
    ends = new int[0];
    gold = new int[0];
    allowed = new int[0][];
  }

  private Chain(Chain original) {
    features = original.features.copy();
    length = original.length;
    ends = Arrays.copyOf(original.ends, length);
    gold = Arrays.copyOf(original.gold, length);
    allowed = Arrays.copyOf(original.allowed, length);
  }

  public FeatureBuffer features() {
    return features;
  }

  /**
   * Closes a position over the features added since the last one.
   *
   * @param allowedLabels one or more distinct labels, or null for all; the array is not copied
   * @param goldLabel the right label, which need not be allowed, or {@link #UNKNOWN}
   */
  public void endPosition(int @Nullable [] allowedLabels, int goldLabel) {
    if (length == ends.length) {
      ends = Arrays.copyOf(ends, 2 * length + 1);
      gold = Arrays.copyOf(gold, ends.length);
      allowed = Arrays.copyOf(allowed, ends.length);
    }
    ends[length] = features.size();
    gold[length] = goldLabel;
    allowed[length++] = allowedLabels;
  }

  public int length() {
    return length;
  }

  public int gold(int position) {
    return gold[position];
  }

  public void clear() {
    features.clear();
    length = 0;
  }

  /** A copy without spare room, to keep as a training example. */
  public Chain copy() {
    return new Chain(this);
  }

  /** A copy from which each feature is missing with this probability. */
  public Chain thinned(double share, SplittableRandom random) {
    Chain thin = new Chain(this);
    thin.features.clear();
    for (int position = 0; position < length; position++) {
      for (int i = start(position); i < end(position); i++) {
        if (random.nextDouble() >= share) {
          thin.features.addAll(features, i, i + 1);
        }
      }
      thin.ends[position] = thin.features.size();
    }
    return thin;
  }

  int start(int position) {
    return position == 0 ? 0 : ends[position - 1];
  }

  int end(int position) {
    return ends[position];
  }

  int @Nullable [] allowed(int position) {
    return allowed[position];
  }
}
