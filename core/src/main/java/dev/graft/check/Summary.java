package dev.graft.check;

import static dev.graft.check.Facts.number;
import static dev.graft.check.Facts.share;

import dev.graft.pipeline.StageKind;
import dev.graft.pipeline.Unchecked;
import dev.graft.text.Column;
import dev.graft.text.Faults;
import dev.graft.text.LabelCounts;
import dev.graft.text.Projectivity;
import dev.graft.text.Sentence;
import dev.graft.text.Trees;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** The size, labels and shape of a file's sentences. */
final class Summary {
  final LabelCounts labels;
  private final long[] filled = new long[Column.values().length];
  private final long[] teaching = new long[StageKind.values().length];
  private long sentences;
  private long words;
  private int longest;
  private long multiwordTokens;
  private long emptyNodes;
  private long arcs;
  private long trees;
  private long crossingArcs;
  private long crossingTrees;
  private long severalRoots;
  private long withRoles;
  private long predicates;
  private long unchecked;

  Summary(Faults faults) {
    labels = new LabelCounts(List.of(LabelCounts.Kind.values()), faults);
  }

  void add(Sentence sentence) {
    sentences++;
    words += sentence.size();
    longest = Math.max(longest, sentence.size());
    multiwordTokens += sentence.multiwordTokens().size();
    emptyNodes += sentence.emptyNodes().size();
    withRoles += sentence.hasRoles() ? 1 : 0;
    predicates += sentence.propositions().size();
    unchecked += Unchecked.stages(sentence).isEmpty() ? 0 : 1;
    labels.add(sentence);
    for (Column column : Column.values()) {
      for (int id = 1; id <= sentence.size(); id++) {
        filled[column.ordinal()] += sentence.get(column, id).equals(Sentence.BLANK) ? 0 : 1;
      }
    }
    for (StageKind kind : StageKind.values()) {
      teaching[kind.ordinal()] += kind.labelled(List.of(sentence)).size();
    }
    addTree(sentence);
  }

  private void addTree(Sentence sentence) {
    int[] heads = sentence.heads();
    long known = Arrays.stream(heads).filter(head -> head != Sentence.NO_HEAD).count();
    arcs += known;
    severalRoots += Arrays.stream(heads).filter(head -> head == 0).count() > 1 ? 1 : 0;
    // In a partial tree, a word without a head would seem to cross every arc above it.
    if (known == heads.length) {
      int crossing = Projectivity.crossingArcs(Trees.forest(sentence));
      trees++;
      crossingArcs += crossing;
      crossingTrees += crossing > 0 ? 1 : 0;
    }
  }

  boolean isEmpty() {
    return sentences == 0;
  }

  boolean has(Column column) {
    return filled[column.ordinal()] > 0;
  }

  boolean hasHeads() {
    return arcs > 0;
  }

  boolean hasRoles() {
    return withRoles > 0;
  }

  void write(Facts facts) {
    facts.row("sentences", number(sentences));
    facts.row("words", number(words) + "; the longest sentence has " + number(longest));
    if (multiwordTokens + emptyNodes > 0) {
      facts.row("multiword tokens", number(multiwordTokens));
      facts.row("empty nodes", number(emptyNodes));
    }
    facts.row("columns filled", columns());
    if (trees > 0) {
      facts.row(
          "non-projective",
          share(crossingTrees, trees, "trees") + ", in " + number(crossingArcs) + " of their arcs");
      facts.row("several roots", share(severalRoots, sentences, "sentences"));
    }
    if (hasRoles()) {
      facts.row("predicates", number(predicates));
    }
    for (LabelCounts.Kind kind : LabelCounts.Kind.values()) {
      List<Map.Entry<String, Long>> counts = labels.of(kind);
      if (!counts.isEmpty()) {
        // Whole sets of features are too long to list.
        String list = kind == LabelCounts.Kind.FEATS ? "" : ": " + Facts.list(counts);
        facts.row(kind + " labels", number(counts.size()) + list);
      }
    }
    if (unchecked > 0) {
      facts.row("marked '# unchecked'", share(unchecked, sentences, "sentences"));
    }
    StringJoiner stages = new StringJoiner(", ");
    for (StageKind kind : StageKind.values()) {
      stages.add(kind + " " + number(teaching[kind.ordinal()]));
    }
    facts.row("sentences to learn", stages.toString());
  }

  private String columns() {
    StringJoiner list = new StringJoiner(", ").setEmptyValue("none but FORM");
    for (Column column : Column.values()) {
      if (column == Column.DEPREL && hasHeads()) {
        list.add("HEAD " + Facts.percent(arcs, words));
      }
      if (column != Column.FORM && has(column)) {
        list.add(column + " " + Facts.percent(filled[column.ordinal()], words));
      }
    }
    return list.toString();
  }
}
