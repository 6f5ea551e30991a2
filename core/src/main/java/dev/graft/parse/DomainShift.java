package dev.graft.parse;

import dev.graft.stage.Request;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How far target data is from a prior, as the prior's own parse of it shows.
 *
 * @param errorRate the share of known arcs that it gets wrong
 * @param standIns for each label of the grown scheme that is new, the label that the prior most
 *     often gives in its place; for the others, the label itself
 */
public record DomainShift(double errorRate, int[] standIns) {
  private static final int SAMPLE = 1000;

  /** The scheme is the prior's, which had so many labels, grown by the data. */
  public static DomainShift of(Parser prior, int oldLabels, Scheme scheme, List<Sentence> data) {
    int step = 1 + data.size() / SAMPLE;
    List<Sentence> gold =
        IntStream.iterate(0, i -> i < data.size(), i -> i + step).mapToObj(data::get).toList();
    List<Sentence> parsed = prior.annotate(gold, Request.DEFAULT);

    int[][] confusions = new int[scheme.size()][oldLabels];
    int known = 0;
    int wrong = 0;

    for (int s = 0; s < gold.size(); s++) {
      Sentence sentence = gold.get(s);
      for (int id = 1; id <= sentence.size(); id++) {
        if (sentence.head(id) != Sentence.NO_HEAD) {
          int label = scheme.label(sentence, id);
          int guess = scheme.relations.id(parsed.get(s).get(Column.DEPREL, id));
          int error =
              sentence.head(id) != parsed.get(s).head(id) || (label >= 0 && label != guess) ? 1 : 0;
          known++;
          wrong += error;
          if (label >= oldLabels) {
            confusions[label][guess]++;
          }
        }
      }
    }
    int[] standIns = new int[scheme.size()];
    Arrays.setAll(standIns, label -> label < oldLabels ? label : mostFrequent(confusions[label]));
    return new DomainShift(wrong / Math.max(1.0, known), standIns);
  }

  private static int mostFrequent(int[] counts) {
    return IntStream.range(0, counts.length)
        .reduce(0, (best, i) -> counts[i] > counts[best] ? i : best);
  }
}
