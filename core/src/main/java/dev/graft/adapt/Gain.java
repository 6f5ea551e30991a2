package dev.graft.adapt;

import dev.graft.eval.Bootstrap;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Scoring;
import dev.graft.pipeline.StageKind;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** A stage's score on held-out sentences before and after adaptation, with its spread. */
public record Gain(Bootstrap test) {
  private static final int SAMPLES = 1000;

  /**
   * One for each of the stages that the sentences, which neither model learnt from, have labels
   * for.
   */
  public static List<Gain> of(
      Model before, Model after, Set<StageKind> stages, List<Sentence> heldOut, int threads) {
    List<Gain> gains = new ArrayList<>();
    for (StageKind kind : stages) {
      List<Sentence> gold = kind.labelled(heldOut);
      Scoring scoring = new Scoring(kind);
      scoring.compare(gold, scoring.analyse(before, gold, threads)).entrySet().stream()
          .limit(1)
          .filter(old -> old.getValue().stream().anyMatch(counts -> counts.gold() > 0))
          .map(
              old ->
                  Bootstrap.of(
                      old.getKey(),
                      scoring.bySentence(after, gold, threads),
                      old.getValue(),
                      SAMPLES,
                      1))
          .forEach(test -> gains.add(new Gain(test)));
    }
    return gains;
  }

  /** A few sentences can show any gain at all, so they get no figure. */
  @Override
  public String toString() {
    return test.units() < Bootstrap.MIN_UNITS
        ? "%-12s too little data to tell: %d sentences, and a score needs %d"
            .formatted(test.name(), test.units(), Bootstrap.MIN_UNITS)
        : String.format(
            Locale.ROOT,
            "%-12s %6.2f -> %6.2f (%+.2f, 95%% interval %+.2f to %+.2f)",
            test.name(),
            test.second(),
            test.first(),
            test.difference(),
            test.low(),
            test.high());
  }
}
