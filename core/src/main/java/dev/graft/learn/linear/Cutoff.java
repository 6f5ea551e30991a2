package dev.graft.learn.linear;

/**
 * Keeps a feature out of a model until it has taken part in several updates. Most pairs of features
 * never do, and would fill the memory for nothing. The counts are approximate: keys share them.
 */
public final class Cutoff {
  private static final int MIN_BITS = 16;
  private static final int MAX_BITS = 26;

  private final int updates;
  private final byte[] counts;
  private final int shift;

  /**
   * @param updates the number that a feature sits out, at most 127
   * @param features roughly how many different ones will be offered
   */
  public Cutoff(int updates, long features) {
    this.updates = updates;
    int bits = Long.SIZE - Long.numberOfLeadingZeros(features);
    counts = new byte[1 << Math.max(MIN_BITS, Math.min(MAX_BITS, bits))];
    shift = Integer.numberOfLeadingZeros(counts.length - 1);
  }

  /** Counts an update of some features, and replaces the content of {@code admitted}. */
  public void admit(FeatureBuffer features, FeatureBuffer admitted) {
    admitted.clear();
    int[] keys = features.keys();
    for (int i = 0; i < features.size(); i++) {
      if (counts[keys[i] >>> shift] < updates) {
        counts[keys[i] >>> shift]++;
      } else {
        admitted.addAll(features, i, i + 1);
      }
    }
  }
}
