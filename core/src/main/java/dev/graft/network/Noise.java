package dev.graft.network;

import dev.graft.learn.neural.Dropout;
import dev.graft.learn.neural.Vocabulary;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import java.util.SplittableRandom;

/**
 * What training hides from a network so that it copes with less: units, rare words (Kiperwasser and
 * Goldberg 2016), and whole columns, which a target file may lack.
 *
 * @param keyDropout for each row of the vocabulary, the chance that it is read as unknown
 */
public record Noise(Dropout units, float[] keyDropout) {
  public static final Noise NONE = new Noise(Dropout.NONE, new float[0]);

  /** Any word is dropped this often, and one seen n times a further 1 / (1 + n) of the rest. */
  private static final double WORD_DROPOUT = 0.1;

  private static final double COLUMN_DROPOUT = 0.1;

  public static Noise of(
      double dropout, Vocabulary vocabulary, Long2IntMap counts, SplittableRandom random) {
    float[] keyDropout = new float[vocabulary.size()];
    for (Long2IntMap.Entry entry : counts.long2IntEntrySet()) {
      int row = vocabulary.row(entry.getLongKey());
      int kind = WordFeatures.kind(entry.getLongKey());
      if (row >= 0 && (kind == WordFeatures.FORM || kind == WordFeatures.LEMMA)) {
        keyDropout[row] = (float) (WORD_DROPOUT + (1 - WORD_DROPOUT) / (1 + entry.getIntValue()));
      }
    }
    return new Noise(Dropout.of(dropout, random), keyDropout);
  }

  /** Whether this is the noise of a training run, not {@link #NONE}. */
  public boolean isTraining() {
    return keyDropout.length > 0;
  }

  /**
   * The kinds of feature to hide in one sentence, as a set of bits. Spelling is among them, since
   * some domains are written all in one case.
   */
  static int hiddenKinds(SplittableRandom random) {
    boolean all = random.nextDouble() < COLUMN_DROPOUT / 3;
    int hidden = 0;
    for (int kind = WordFeatures.LEMMA; kind < WordFeatures.KINDS; kind++) {
      boolean withAll = all && kind != WordFeatures.SPELLING;
      hidden |= withAll || random.nextDouble() < COLUMN_DROPOUT ? 1 << kind : 0;
    }
    return hidden;
  }
}
