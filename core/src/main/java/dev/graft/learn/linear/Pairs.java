package dev.graft.learn.linear;

/** The explicit feature map of a polynomial kernel of degree 2. Part of the model format. */
public final class Pairs {
  private static final int PAIR = -3;

  private Pairs() {}

  /** Adds to a buffer the pairs of its features that have one of the first {@code core} in them. */
  public static void add(FeatureBuffer features, int core) {
    int count = features.size();
    int[] keys = features.keys();
    for (int i = 0; i < Math.min(core, count); i++) {
      long first = (long) keys[i] << Integer.SIZE;
      for (int j = i + 1; j < count; j++) {
        features.add(PAIR, first ^ keys[j]);
      }
    }
  }
}
