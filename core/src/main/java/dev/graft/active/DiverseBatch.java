package dev.graft.active;

import dev.graft.text.Printable;
import dev.graft.text.Sentence;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.PriorityQueue;
import java.util.function.BiConsumer;

/**
 * The default strategy. A decision is worth the root of its risk of being wrong, times how typical
 * its patterns are of the pool's errors, and less for each time that the batch already has them.
 * Worth can only fall as the batch grows, so the greedy choice can be lazy (Minoux 1978).
 */
final class DiverseBatch {
  /** Finding one's way into a sentence costs about as much as checking this many words. */
  private static final double OVERHEAD = 2;

  /** A word of a sentence this long counts double: errors there are the hardest to learn from. */
  private static final double LONG = 100;

  /** A pattern with more expected errors than this is too general to be mended by one answer. */
  private static final double MOST_ERRORS = 30;

  /** One expected error in the batch divides its patterns' worth by 1 plus this. */
  private static final double DECAY = 2;

  /** In a budget of sentences, words cost nothing up to this length. */
  private static final int FREE_WORDS = 40;

  /** The weights are the roots of the decisions' risks, as the riskiest are often mere oddities. */
  private record Entry(
      Candidate candidate, int[] buckets, double[] weights, int position, double worth) {}

  private final Patterns pool;
  private final Query query;
  private final Int2DoubleOpenHashMap covered = new Int2DoubleOpenHashMap();

  private DiverseBatch(Patterns pool, Query query) {
    this.pool = pool;
    this.query = query;
  }

  /** Hands over the chosen candidates, the best first, each with its reason. */
  static void choose(
      List<Candidate> shortlist, Patterns pool, Query query, BiConsumer<Candidate, String> chosen) {
    DiverseBatch batch = new DiverseBatch(pool, query);
    Comparator<Entry> order =
        Comparator.comparingDouble(Entry::worth).reversed().thenComparingInt(Entry::position);
    PriorityQueue<Entry> queue = new PriorityQueue<>(order);
    for (Candidate candidate : shortlist) {
      int[] buckets = Patterns.of(candidate.predicted(), candidate.decisions());
      double[] weights = Arrays.stream(pool.risks(candidate)).map(Math::sqrt).toArray();
      queue.add(batch.weigh(new Entry(candidate, buckets, weights, queue.size(), 0)));
    }
    for (int left = query.budget().amount(); left > 0 && !queue.isEmpty(); ) {
      Entry stale = queue.remove();
      if (stale.candidate.cost() > left) {
        continue;
      }
      Entry entry = batch.weigh(stale);
      if (!queue.isEmpty() && order.compare(entry, queue.element()) > 0) {
        queue.add(entry);
      } else {
        chosen.accept(entry.candidate, batch.reason(entry));
        batch.cover(entry);
        left -= entry.candidate.cost();
      }
    }
  }

  private Entry weigh(Entry entry) {
    Candidate candidate = entry.candidate;
    double sum = 0;
    for (int i = 0; i < candidate.decisions().size(); i++) {
      sum += worth(entry, i);
    }
    int words = candidate.predicted().size();
    double effort =
        switch (query.budget().unit()) {
          case SENTENCES -> Math.max(FREE_WORDS, words);
          case WORDS -> words * (1 + words / LONG);
          case ARCS -> candidate.cost();
        };
    return new Entry(
        candidate, entry.buckets, entry.weights, entry.position, sum / (effort + OVERHEAD));
  }

  private double worth(Entry entry, int decision) {
    double typical = 0;
    for (int k = 0; k < Patterns.PER_DECISION; k++) {
      int bucket = entry.buckets[decision * Patterns.PER_DECISION + k];
      typical +=
          Math.sqrt(Math.min(MOST_ERRORS, pool.errors(bucket))) / (1 + DECAY * covered.get(bucket));
    }
    return entry.weights[decision] * typical;
  }

  private void cover(Entry entry) {
    for (int i = 0; i < entry.buckets.length; i++) {
      covered.addTo(entry.buckets[i], entry.weights[i / Patterns.PER_DECISION]);
    }
  }

  private String reason(Entry entry) {
    List<Question> decisions = entry.candidate.decisions();
    Sentence sentence = entry.candidate.predicted();
    String errors =
        String.format(
            Locale.ROOT,
            "%.1f expected errors in %d %s",
            Candidate.errors(decisions),
            query.partial() ? decisions.size() : sentence.size(),
            query.partial() ? "questions" : "words");
    if (decisions.isEmpty()) {
      return errors;
    }
    int best = 0;
    for (int i = 1; i < decisions.size(); i++) {
      best = worth(entry, i) > worth(entry, best) ? i : best;
    }
    Question most = decisions.get(best);
    return String.format(
        Locale.ROOT,
        "%s; above all the %s of %s (%.0f%% sure), a word with %.1f expected errors in the pool",
        errors,
        most.isArc() ? "arc" : most.isRoleset() ? "roleset" : "role",
        Printable.quote(sentence.form(most.place())),
        100 * (1 - most.doubt()),
        pool.errors(entry.buckets[best * Patterns.PER_DECISION + 1]));
  }
}
