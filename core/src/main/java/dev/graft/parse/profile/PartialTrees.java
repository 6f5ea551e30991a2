package dev.graft.parse.profile;

import dev.graft.parse.Parser;
import dev.graft.parse.graph.GraphTrainer;
import dev.graft.stage.Request;
import dev.graft.stage.Training;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/**
 * Lets a prior's best guess stand in for the heads that nobody has given. Left open, they allow a
 * shift at nearly every step, and a transition parser learns to put off every arc. Filled in, they
 * only hold it where it already was.
 */
final class PartialTrees {
  private static final Request KEEP = new Request(true, false, false);

  /** With fewer unknown heads than this, the known ones keep a parser from putting arcs off. */
  private static final double HARMLESS = 0.02;

  private PartialTrees() {}

  /** Whole trees that honour the given arcs. */
  static List<Sentence> completed(Parser prior, List<Sentence> data) {
    List<Sentence> partial = data.stream().filter(PartialTrees::isPartial).toList();
    Iterator<Sentence> parsed = prior.annotate(partial, KEEP).iterator();
    List<Sentence> whole = new ArrayList<>();
    for (Sentence sentence : data) {
      whole.add(isPartial(sentence) ? parsed.next() : sentence);
    }
    return whole;
  }

  /**
   * The same without a prior. A biaffine scorer stands in for one, since it learns each word's head
   * apart from the others.
   */
  static List<Sentence> completed(List<Sentence> data, Training training) {
    double unknown =
        data.stream()
            .flatMapToInt(sentence -> Arrays.stream(sentence.heads()))
            .map(head -> head == Sentence.NO_HEAD ? 1 : 0)
            .average()
            .orElse(0);
    return unknown < HARMLESS ? data : completed(GraphTrainer.sketch(data, training), data);
  }

  private static boolean isPartial(Sentence sentence) {
    return Arrays.stream(sentence.heads()).anyMatch(head -> head == Sentence.NO_HEAD);
  }
}
