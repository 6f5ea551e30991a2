package dev.graft.parse;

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
record Noise(
    Dropout input, Dropout states, Dropout hidden, float[] keyDropout, double columnDropout) {
  static final Noise NONE = new Noise(Dropout.NONE, Dropout.NONE, Dropout.NONE, new float[0], 0);

  static double p(String name, double standard) {
    return Double.parseDouble(System.getProperty(name, "" + standard));
  }

  static Noise of(
      double dropout, Vocabulary vocabulary, Long2IntMap counts, SplittableRandom random) {
    float[] keyDropout = new float[vocabulary.size()];
    double alpha = p("alpha", 1), base = p("wdrop", 0.1);
    for (Long2IntMap.Entry entry : counts.long2IntEntrySet()) {
      int row = vocabulary.row(entry.getLongKey());
      int kind = WordFeatures.kind(entry.getLongKey());
      if (row >= 0 && (kind == WordFeatures.FORM || kind == WordFeatures.LEMMA)) {
        keyDropout[row] = (float) (base + (1 - base) * alpha / (alpha + entry.getIntValue()));
      }
    }
    return new Noise(
        Dropout.of(p("din", dropout), random),
        Dropout.of(dropout, random),
        Dropout.of(p("dhid", dropout), random),
        keyDropout,
        p("dcol", 0.1));
  }

  /** The kinds of feature to hide in one sentence, as a set of bits. */
  int hiddenKinds(SplittableRandom random) {
    int columns =
        (int) p("hideshape", 0) << WordFeatures.SPELLING
            | 1 << WordFeatures.LEMMA
            | 1 << WordFeatures.UPOS
            | 1 << WordFeatures.XPOS
            | 1 << WordFeatures.FEATS;
    if (random.nextDouble() < columnDropout / 3) {
      return columns;
    }
    int hidden = 0;
    for (int kind = 0; kind < WordFeatures.KINDS; kind++) {
      hidden |= random.nextDouble() < columnDropout ? 1 << kind : 0;
    }
    return hidden & columns;
  }
}
