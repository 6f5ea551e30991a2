package dev.graft.active;

import static dev.graft.learn.Hashing.mix;

import dev.graft.learn.Hashing;
import dev.graft.pipeline.Router;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.util.Arrays;
import java.util.List;

/**
 * The errors that a pool is expected to have in each pattern, such as a word under a head of some
 * tag. They say how typical a doubt is: how much of the pool its answer could mend.
 */
final class Patterns {
  static final int PER_DECISION = 4;

  private static final int BITS = 19;

  /** Sums are whole numbers of this part of an error, so their order does not matter. */
  private static final double UNIT = 1.0 / 1024;

  /** The share of its sure arcs that a model gets wrong at the words of a new domain. */
  private static final double SURPRISES = 0.3;

  private final long[] errors = new long[1 << BITS];
  private final Router known;

  Patterns(Router known) {
    this.known = known;
  }

  /** The chance that each decision is wrong. A model's doubts hold only for words that it knows. */
  double[] risks(Candidate candidate) {
    return candidate.decisions().stream()
        .mapToDouble(
            each ->
                each.doubt()
                    + (each.isArc()
                        ? (1 - each.doubt())
                            * SURPRISES
                            * known.novelty(candidate.predicted().form(each.word()))
                        : 0))
        .toArray();
  }

  /** The buckets of each decision's patterns, from the most particular to the most general. */
  static int[] of(Sentence sentence, List<Question> decisions) {
    // The root and the places beyond both ends are 0.
    long[] forms = new long[sentence.size() + 2];
    long[] tags = new long[forms.length];
    for (int id = 1; id <= sentence.size(); id++) {
      String form = sentence.form(id);
      forms[id] = Hashing.folded(form, 0, form.length());
      tags[id] =
          Hashing.of(sentence.get(sentence.has(Column.UPOS, id) ? Column.UPOS : Column.XPOS, id));
    }
    int[] buckets = new int[PER_DECISION * decisions.size()];
    int next = 0;
    for (Question decision : decisions) {
      int word = decision.word();
      if (decision.isArc()) {
        int head = sentence.head(word);
        long arc = mix(Hashing.of(sentence.get(Column.DEPREL, word)), head > word ? 1 : 0);
        buckets[next++] = bucket(0, forms[word], forms[head], 0);
        buckets[next++] = bucket(1, forms[word], 0, 0);
        buckets[next++] = bucket(2, forms[word - 1], tags[word], tags[word + 1]);
        buckets[next++] = bucket(3, tags[word], tags[head], arc);
      } else {
        int predicate = decision.predicate();
        long roleset = Hashing.of(new Question(predicate, 0, 0).answer(sentence));
        long role = Hashing.of(decision.answer(sentence));
        long relation = word == 0 ? 0 : Hashing.of(sentence.get(Column.DEPREL, word));
        buckets[next++] = bucket(4, roleset, relation, role);
        buckets[next++] = bucket(5, word == 0 ? forms[predicate] : forms[word], relation, 0);
        buckets[next++] = bucket(6, roleset, 0, 0);
        buckets[next++] = bucket(7, mix(tags[word], tags[predicate]), relation, role);
      }
    }
    return buckets;
  }

  private static int bucket(int template, long first, long second, long third) {
    return (int) (mix(mix(mix(template, first), second), third) >>> (Long.SIZE - BITS));
  }

  void add(Candidate candidate, int[] buckets) {
    double[] risks = risks(candidate);
    for (int i = 0; i < buckets.length; i++) {
      errors[buckets[i]] += Math.round(risks[i / PER_DECISION] / UNIT);
    }
  }

  /** Adds what {@link #sums} gave for another part of the pool. */
  void add(long[] sums) {
    Arrays.setAll(errors, i -> errors[i] + sums[i]);
  }

  long[] sums() {
    return errors.clone();
  }

  double errors(int bucket) {
    return errors[bucket] * UNIT;
  }
}
