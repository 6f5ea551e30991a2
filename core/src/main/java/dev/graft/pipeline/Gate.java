package dev.graft.pipeline;

import dev.graft.learn.Folds;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.Sentence;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/**
 * Tells a domain's text from the source's, by the log ratio of its words' rates in the two.
 *
 * @param words those of the domain's annotation
 * @param threshold the ratio from which a text is the domain's
 * @param version that of its section, on which the ratio depends
 */
record Gate(WordCounts words, float threshold, int version) {
  static final int VERSION = 2;
  static final Gate EMPTY = new Gate(WordCounts.EMPTY, 0, VERSION);

  private static final int FOLDS = 10;

  /** The share of the domain's own sentences that may be taken for the source's, within bounds. */
  private static final double MISSED = 0.05;

  /** The highest threshold, and the margin by which selected sentences may outdo running text. */
  private static final double HIGHEST = 3;

  /** A domain whose median ratio is under this cannot be told from the source. */
  private static final double DISTINCT = 0.5;

  /** The log odds for a word that both lack: a new domain has more such words than the source. */
  private static final double NOVEL = 0.5;

  /** The count of a word that the source lacks. */
  private static final double UNSEEN = 0.3;

  /**
   * The gate after more of the domain's sentences. The higher their held-out ratios, the more of
   * the source's text it can keep out. If they look just like the source's, it takes all text.
   */
  Gate plus(List<Sentence> data, WordCounts source) {
    double[] ratios = new double[data.size()];
    for (int fold = 0, next = 0; fold < FOLDS; fold++) {
      Gate others = new Gate(words.plus(Folds.outside(data, fold, FOLDS)), 0, VERSION);
      for (Sentence sentence : Folds.inside(data, fold, FOLDS)) {
        ratios[next++] =
            others.margin(action -> WordCounts.forEachBucket(sentence, action), source);
      }
    }
    Arrays.sort(ratios);
    double low = Math.max(0, Math.min(HIGHEST, ratios[(int) (MISSED * ratios.length)] - HIGHEST));
    boolean distinct = ratios[ratios.length / 2] >= DISTINCT;
    return new Gate(
        words.plus(data), (float) (distinct ? low : Math.min(ratios[0], 0) - HIGHEST), VERSION);
  }

  /**
   * How far a text is above the threshold.
   *
   * @param text hands the bucket of each of its words to an action
   */
  double margin(Consumer<IntConsumer> text, WordCounts source) {
    double[] sum = {0};
    text.accept(
        bucket -> {
          int own = words.count(bucket);
          int other = source.count(bucket);
          double rate = (other + UNSEEN) / source.total();
          if (own == 0 && other == 0) {
            sum[0] += version == 1 ? 1 : NOVEL;
          } else {
            sum[0] += Math.log(version == 1 ? wittenBell(own, rate) : gammaPoisson(own, rate));
          }
        });
    return sum[0] - threshold;
  }

  /**
   * The posterior mean of a word's ratio. A rare word's prior is weak, as domains differ most
   * there; a common word's is worth two uses, so that its absence tells too.
   */
  private double gammaPoisson(int count, double rate) {
    double expected = Math.max(1, words.total()) * rate;
    double shape = 1 / (0.2 / expected + 0.5);
    return (count + shape) / (expected + shape);
  }

  /** The ratio of version 1. */
  private double wittenBell(int count, double rate) {
    double backOff = words.distinct() + 500;
    return (backOff + count / rate) / (words.total() + backOff);
  }

  void write(SectionWriter out) {
    words.write(out);
    out.writeFloat(threshold);
  }

  static Gate read(SectionReader in) {
    return new Gate(WordCounts.read(in), in.readFloat(), in.version());
  }
}
