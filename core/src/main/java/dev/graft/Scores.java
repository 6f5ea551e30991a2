package dev.graft;

import dev.graft.eval.Evaluation;
import dev.graft.eval.Score;
import dev.graft.eval.SpanScores;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * F1 scores in percent, under the names and in the order of the rows of {@code graft eval}. A
 * measure that the data does not allow is left out.
 *
 * @param syntactic those of words and trees, such as "UPOS" and "LAS"
 * @param semantic those of predicates and arguments, such as "Labelled" and "Senses"
 * @param overall those of CoNLL-2008 and 2009 over trees and roles together
 */
public record Scores(
    Map<String, Double> syntactic, Map<String, Double> semantic, Map<String, Double> overall) {
  static Scores of(Evaluation evaluation) {
    return new Scores(
        f1(evaluation.syntacticScores()),
        f1(evaluation.semanticScores()),
        f1(evaluation.overallScores()));
  }

  static Scores of(SpanScores spans) {
    return new Scores(Map.of(), f1(spans.scores()), Map.of());
  }

  /** The labelled attachment score, or NaN without gold trees. */
  public double las() {
    return syntactic.getOrDefault("LAS", Double.NaN);
  }

  /** The labelled F1 of senses and roles, or NaN unless both sides have roles. */
  public double semanticF1() {
    return semantic.getOrDefault("Labelled", Double.NaN);
  }

  private static Map<String, Double> f1(List<Score> scores) {
    Map<String, Double> byName = new LinkedHashMap<>();
    scores.forEach(score -> byName.put(score.name(), score.f1()));
    return Collections.unmodifiableMap(byName);
  }
}
