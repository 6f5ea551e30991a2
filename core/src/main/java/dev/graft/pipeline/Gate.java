package dev.graft.pipeline;

import dev.graft.learn.Folds;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.Sentence;
import java.util.Arrays;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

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

  /**
   * The share of drawn source sentences that may pass. Real ones keep to a topic, so about four
   * times as many of them do. It is half as large for a domain whose parser has learnt from so many
   * words, and so moved far.
   */
  private static final double PASSING = 0.03;

  private static final double HALVING = 10_000;

  private static final int DRAWN = 4000;
  private static final int DRAWN_WORDS = 15;

  /** Fewer words may look like the source's by chance. */
  private static final int TELLING = 300;

  /** A domain with two thirds of its ratios under this cannot be told from the source. */
  private static final double DISTINCT = 0.5;

  /** The log odds for a word that both lack: a new domain has more such words than the source. */
  private static final double NOVEL = 0.5;

  /** The count of a word that the source lacks. */
  private static final double UNSEEN = 0.3;

  /**
   * The gate after more of the domain's sentences. It keeps out most of the source's text, and more
   * where the domain's held-out ratios are high. If they look just like the source's, it takes all
   * text.
   *
   * @param parses whether the domain has a parser of its own
   */
  Gate plus(List<Sentence> data, WordCounts source, boolean parses) {
    double[] ratios = new double[data.size()];
    for (int fold = 0, next = 0; fold < FOLDS; fold++) {
      Gate others = new Gate(words.plus(Folds.outside(data, fold, FOLDS)), 0, VERSION);
      for (Sentence sentence : Folds.inside(data, fold, FOLDS)) {
        ratios[next++] =
            others.margin(action -> WordCounts.forEachBucket(sentence, action), source);
      }
    }
    Arrays.sort(ratios);
    Gate grown = new Gate(words.plus(data), 0, VERSION);
    double threshold =
        ratios[2 * ratios.length / 3] < DISTINCT && grown.words.total() >= TELLING
            ? Math.min(ratios[0], 0) - HIGHEST
            : Math.max(
                grown.barring(
                    source, parses ? PASSING / (1 + grown.words.total() / HALVING) : PASSING),
                Math.min(HIGHEST, ratios[(int) (MISSED * ratios.length)] - HIGHEST));
    return new Gate(grown.words, (float) threshold, VERSION);
  }

  /** The ratio that few of the source's sentences reach. A model holds none, so they are drawn. */
  private double barring(WordCounts source, double passing) {
    PrimitiveIterator.OfInt drawn = source.sample(DRAWN * DRAWN_WORDS).iterator();
    double[] ratios = new double[DRAWN];
    Consumer<IntConsumer> sentence =
        action -> IntStream.range(0, DRAWN_WORDS).forEach(word -> action.accept(drawn.nextInt()));
    Arrays.setAll(ratios, i -> margin(sentence, source));
    Arrays.sort(ratios);

    return ratios[(int) ((1 - passing) * DRAWN)];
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
