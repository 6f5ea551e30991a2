package dev.graft.parse;

import static java.util.Objects.requireNonNull;

import dev.graft.stage.Request;
import dev.graft.text.Column;
import dev.graft.text.Confidence;
import dev.graft.text.Sentence;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How far target data is from a prior, as the prior's own parse of it shows.
 *
 * @param errorRate the share of known arcs that it gets wrong
 * @param trust the share of what a network learns from the data that is worth keeping
 * @param standIns for each label of the grown scheme that is new, the label that the prior most
 *     often gives in its place; for the others, the label itself
 */
public record DomainShift(double errorRate, double trust, int[] standIns) {
  private static final int SAMPLE = 1000;

  /** An arc of this probability is one that the prior is sure of. */
  private static final double SURE = 0.8;

  /** The error rate on sure arcs from which even a few sentences are trusted fully. */
  private static final double FAR = 0.25;

  /** The trust that much data earns on its own, and the words that earn half of that. */
  private static final double EARNED = 0.7;

  private static final double HALF_EARNED = 1000;

  /** The scheme is the prior's, grown by the data. */
  public static DomainShift of(Parser prior, Scheme scheme, List<Sentence> data) {
    int step = 1 + data.size() / SAMPLE;
    List<Sentence> gold =
        IntStream.iterate(0, i -> i < data.size(), i -> i + step).mapToObj(data::get).toList();
    List<Sentence> parsed = prior.annotate(gold, new Request(false, false, true));
    int oldLabels = 1 + prior.relations().size();
    int[][] confusions = new int[scheme.size()][oldLabels];
    int known = 0;
    int wrong = 0;
    int sure = 0;
    int surprises = 0;
    for (int s = 0; s < gold.size(); s++) {
      Sentence sentence = gold.get(s);
      Confidence confidence = requireNonNull(parsed.get(s).confidence());
      for (int id = 1; id <= sentence.size(); id++) {
        if (sentence.head(id) != Sentence.NO_HEAD) {
          int label = scheme.label(sentence, id);
          int guess = scheme.relations.id(parsed.get(s).get(Column.DEPREL, id));
          int error =
              sentence.head(id) != parsed.get(s).head(id) || (label >= 0 && label != guess) ? 1 : 0;
          known++;
          wrong += error;
          if (confidence.arcs()[id - 1] > SURE) {
            sure++;
            surprises += error;
          }
          if (label >= oldLabels) {
            confusions[label][guess]++;
          }
        }
      }
    }
    int[] standIns = new int[scheme.size()];
    Arrays.setAll(standIns, label -> label < oldLabels ? label : mostFrequent(confusions[label]));
    double trust =
        trust(surprises / Math.max(1.0, sure), data.stream().mapToLong(Sentence::size).sum());
    return new DomainShift(wrong / Math.max(1.0, known), trust, standIns);
  }

  /**
   * A few sentences of a near domain teach mostly their own accidents. Nearness shows on the arcs
   * that the prior is sure of: its other errors are many in any sentences selected for their
   * doubts.
   */
  private static double trust(double sureErrorRate, long words) {
    return Math.min(1, sureErrorRate / FAR + EARNED * words / (words + HALF_EARNED));
  }

  private static int mostFrequent(int[] counts) {
    return IntStream.range(0, counts.length)
        .reduce(0, (best, i) -> counts[i] > counts[best] ? i : best);
  }
}
