package dev.graft.eval;

import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.util.List;

/**
 * The scores of trees over the gold data's own words. Sum sentences with {@link #plus}. A word
 * whose gold head is unknown is left out, and any relation is right where the gold one is unknown.
 *
 * @param heads the words with the right head
 * @param relations the words with the right relation
 * @param both the words with both right
 */
public record AttachmentScores(long words, long heads, long relations, long both) {
  public static final AttachmentScores ZERO = new AttachmentScores(0, 0, 0, 0);

  /** Scores a corpus as CoNLL 2018 does. */
  public static AttachmentScores of(List<Sentence> gold, List<Sentence> system) {
    return of(gold, system, Scorer.CONLL_2018);
  }

  public static AttachmentScores of(List<Sentence> gold, List<Sentence> system, Scorer scorer) {
    Sizes.check("sentences", gold.size(), system.size());
    AttachmentScores sum = ZERO;
    for (int i = 0; i < gold.size(); i++) {
      sum = sum.plus(of(gold.get(i), system.get(i), scorer));
    }
    return sum;
  }

  public static AttachmentScores of(Sentence gold, Sentence system, Scorer scorer) {
    Sizes.check("words", gold.size(), system.size());
    int words = 0;
    int heads = 0;
    int relations = 0;
    int both = 0;
    for (int id = 1; id <= gold.size(); id++) {
      if (scorer.scores(gold, id)) {
        boolean head = gold.head(id) == system.head(id);
        boolean relation =
            !gold.has(Column.DEPREL, id)
                || scorer.relation(gold, id).equals(scorer.relation(system, id));
        words++;
        heads += head ? 1 : 0;
        relations += relation ? 1 : 0;
        both += head && relation ? 1 : 0;
      }
    }
    return new AttachmentScores(words, heads, relations, both);
  }

  public AttachmentScores plus(AttachmentScores other) {
    return new AttachmentScores(
        words + other.words, heads + other.heads, relations + other.relations, both + other.both);
  }

  /** The unlabelled attachment score, in percent. */
  public double uas() {
    return Counts.percent(heads, words);
  }

  /** The labelled attachment score, in percent. */
  public double las() {
    return Counts.percent(both, words);
  }
}
