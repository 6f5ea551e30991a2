package dev.graft.workbench.select;

import dev.graft.active.FactChoice;
import dev.graft.workbench.store.Database;
import dev.graft.workbench.store.Fingerprint;
import dev.graft.workbench.store.Sentences;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Selects single facts among those that matter, from the table of the pool's facts. */
record FactPicker(Database db, int maxLength) {
  record Pick(long sentence, long spelling, int word, double claim, String reason) {}

  /** A verb's facts. They are looked up only once the verb is the best. */
  private static final class Verb {
    final String name;
    final long facts;
    long answered;
    double claim;
    @Nullable Deque<Pick> best;

    Verb(String name, long facts, long answered, double claim) {
      this.name = name;
      this.facts = facts;
      this.answered = answered;
      this.claim = claim;
    }

    double worth() {
      return FactChoice.worth(claim, facts, answered);
    }
  }

  /** The best facts, each from another text. */
  List<Pick> pick(int count) {
    PriorityQueue<Verb> verbs =
        new PriorityQueue<>(
            Comparator.comparingDouble((Verb verb) -> -verb.worth())
                .thenComparing(verb -> verb.name));
    verbs.addAll(
        db.list(
            "SELECT verb, count(*), sum(confirmed), max(claim) FROM facts WHERE matters AND change <> 'gone' GROUP BY verb",
            r -> new Verb(r.getString(1), r.getLong(2), r.getLong(3), r.getDouble(4))));
    List<Pick> picks = new ArrayList<>();
    Set<Long> texts = new HashSet<>();
    while (picks.size() < count && !verbs.isEmpty()) {
      Verb verb = verbs.remove();
      Deque<Pick> best = verb.best;
      if (best == null) {
        best = new ArrayDeque<>(candidates(verb, 4 * count));
        verb.best = best;
      } else if (texts.add(best.element().spelling)) {
        picks.add(best.remove());
        verb.answered++;
      } else {
        best.remove();
      }
      if (!best.isEmpty()) {
        verb.claim = best.element().claim;
        verbs.add(verb);
      }
    }
    return picks;
  }

  private List<Pick> candidates(Verb verb, int count) {
    String reason =
        verb.facts == 1
            ? "Graft is unsure of this fact"
            : "your documents have %d facts of “%s”, and Graft is unsure of this one"
                .formatted(verb.facts, verb.name);
    String taken =
        Fingerprint.among(Fingerprint.query("(" + Sentences.SEEN + " OR (" + Queue.RESERVE + "))"));
    return db.list(
        "SELECT id, spelling, word, claim FROM facts CROSS JOIN sentences ON id = facts.sentence"
            + " WHERE verb = ? AND matters AND NOT confirmed AND change <> 'gone' AND words <= ?"
            + (" AND " + Sentences.UNSEEN + " AND NOT " + taken + " ORDER BY claim DESC LIMIT ?"),
        r -> new Pick(r.getLong(1), r.getLong(2), r.getInt(3), r.getDouble(4), reason),
        verb.name,
        maxLength,
        count);
  }
}
