package dev.graft.text;

import dev.graft.text.Proposition.Argument;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How often a corpus has each label. A learner's time and memory grow with their number. */
public final class LabelCounts {
  /** A set of labels, with the most that a stage will learn. */
  public enum Kind {
    UPOS(1_000),
    XPOS(10_000),
    FEATS(20_000),
    DEPREL(1_000),
    ROLE(1_000);

    private final int limit;

    Kind(int limit) {
      this.limit = limit;
    }

    @Override
    public String toString() {
      return this == ROLE ? "role" : name();
    }
  }

  private final Map<Kind, Map<String, Long>> counts = new EnumMap<>(Kind.class);
  private final List<Kind> kinds;
  private final Faults faults;

  /** Counts some kinds, and reports the first label of each that is past its limit. */
  public LabelCounts(List<Kind> kinds, Faults faults) {
    this.kinds = kinds;
    this.faults = faults;
  }

  public void add(Sentence sentence) {
    for (Kind kind : kinds) {
      if (kind == Kind.ROLE) {
        addRoles(sentence);
        continue;
      }
      Column column = Column.valueOf(kind.name());
      for (int id = 1; id <= sentence.size(); id++) {
        if (sentence.has(column, id)) {
          add(kind, sentence.get(column, id), sentence, id);
        }
      }
    }
  }

  private void addRoles(Sentence sentence) {
    for (Proposition proposition : sentence.propositions()) {
      for (Argument argument : proposition.arguments()) {
        if (Roles.isScored(argument.role()) && !argument.role().equals(Proposition.UNKNOWN)) {
          add(Kind.ROLE, argument.role(), sentence, argument.word());
        }
      }
    }
  }

  private void add(Kind kind, String label, Sentence sentence, int id) {
    Map<String, Long> labels = counts.computeIfAbsent(kind, absent -> new HashMap<>());
    if (labels.size() <= kind.limit) {
      labels.merge(label, 1L, Long::sum);
      if (labels.size() > kind.limit) {
        faults.report(
            sentence.error(
                id,
                "with %s, the data has more than %d %s labels; is a column out of place?"
                    .formatted(Printable.quote(label), kind.limit, kind)));
      }
    }
  }

  /** The labels of a kind with their counts, the most frequent first. */
  public List<Map.Entry<String, Long>> of(Kind kind) {
    return mostFirst(counts.getOrDefault(kind, Map.of()));
  }

  public static List<Map.Entry<String, Long>> mostFirst(Map<String, Long> counts) {
    List<Map.Entry<String, Long>> entries = new ArrayList<>(counts.entrySet());
    entries.sort(
        Map.Entry.<String, Long>comparingByValue()
            .reversed()
            .thenComparing(Map.Entry.comparingByKey()));
    return entries;
  }
}
