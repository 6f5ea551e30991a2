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
 * Tells a domain's text from the source's, by the log-likelihood ratio of two unigram models.
 *
 * @param words those of the domain's annotation
 * @param threshold the ratio from which a text is the domain's
 */
record Gate(WordCounts words, float threshold) {
  static final Gate EMPTY = new Gate(WordCounts.EMPTY, 0);

  /** The prior log odds that an adapted model is given text of the domain it was adapted to. */
  private static final double PRIOR_ODDS = 2;

  /** The share of the domain's own sentences that may be taken for the source's. */
  private static final double MISSED = 0.01;

  private static final int FOLDS = 10;

  /** The log odds for a word that both lack: a new domain has more such words than the source. */
  private static final double NOVEL = 1;

  /** Weight for the words not seen yet, so that a few sentences cannot claim to be the domain. */
  private static final int UNSEEN_WORDS = 500;

  /** The count of a word that the source lacks. */
  private static final double UNSEEN = 0.3;

  /**
   * The gate after more of the domain's sentences. The nearer they are to the source, the lower
   * their held-out ratios, and the further the threshold leans their way.
   */
  Gate plus(List<Sentence> data, WordCounts source) {
    double[] ratios = new double[data.size()];
    for (int fold = 0, next = 0; fold < FOLDS; fold++) {
      Gate others = new Gate(words.plus(Folds.outside(data, fold, FOLDS)), 0);
      for (Sentence sentence : Folds.inside(data, fold, FOLDS)) {
        ratios[next++] =
            others.margin(action -> WordCounts.forEachBucket(sentence, action), source);
      }
    }
    Arrays.sort(ratios);
    double lowest = ratios[(int) (MISSED * ratios.length)];
    return new Gate(words.plus(data), (float) Math.min(-PRIOR_ODDS, lowest));
  }

  /**
   * How far a text is above the threshold. The domain's model is smoothed with the source's, as
   * Witten and Bell do.
   *
   * @param text hands the bucket of each of its words to an action
   */
  double margin(Consumer<IntConsumer> text, WordCounts source) {
    double backOff = words.distinct() + UNSEEN_WORDS;
    double mass = words.total() + backOff;
    double[] ratio = {0};
    text.accept(
        bucket -> {
          int own = words.count(bucket);
          int other = source.count(bucket);
          ratio[0] +=
              own == 0 && other == 0
                  ? NOVEL
                  : Math.log((backOff + own * (source.total() / (other + UNSEEN))) / mass);
        });
    return ratio[0] - threshold;
  }

  void write(SectionWriter out) {
    words.write(out);
    out.writeFloat(threshold);
  }

  static Gate read(SectionReader in) {
    return new Gate(WordCounts.read(in), in.readFloat());
  }
}
