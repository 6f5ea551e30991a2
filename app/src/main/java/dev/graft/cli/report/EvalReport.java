package dev.graft.cli.report;

import dev.graft.eval.Bootstrap;
import dev.graft.eval.Counts;
import dev.graft.eval.Evaluation;
import dev.graft.eval.Score;
import dev.graft.eval.Scorer;
import dev.graft.eval.SpanScores;
import java.util.List;
import java.util.Map;

/**
 * What {@code graft eval} prints, whether as tables or as JSON.
 *
 * @param sections those that have rows
 * @param remark what the tables end with
 */
public record EvalReport(
    String scorer, List<Section> sections, List<Bootstrap> tests, String remark) {
  /** A table, with its name in JSON and the heading of its first column. */
  public record Section(String key, String heading, List<Score> scores) {}

  public EvalReport {
    sections = sections.stream().filter(section -> !section.scores().isEmpty()).toList();
  }

  public EvalReport(Evaluation evaluation, List<Bootstrap> tests) {
    this(
        evaluation.scorer().toString(),
        List.of(
            new Section("metrics", "Metric", evaluation.syntacticScores()),
            new Section("semantic", "Semantic", evaluation.semanticScores()),
            new Section("overall", "Overall", evaluation.overallScores()),
            new Section(
                "relations", "Relation", rows(evaluation.hasTrees(), evaluation.byRelation())),
            new Section("roles", "Role", rows(evaluation.hasRoles(), evaluation.byRole()))),
        tests,
        remark(evaluation));
  }

  public EvalReport(SpanScores spans, List<Bootstrap> tests) {
    this(
        "spans",
        List.of(
            new Section("semantic", "Semantic", spans.scores()),
            new Section("roles", "Role", rows(true, spans.byRole()))),
        tests,
        "Scored on spans, without punctuation. The roles are those of the gold predicates.");
  }

  private static String remark(Evaluation evaluation) {
    boolean unscored = !evaluation.hasRoles() && evaluation.semantic().predicates().gold() > 0;
    return "Scored as in "
        + evaluation.scorer()
        + (evaluation.scorer() == Scorer.CONLL_X ? ", without punctuation." : ".")
        + (unscored ? " The system's file has no roles to score." : "");
  }

  public boolean isEmpty() {
    return sections.isEmpty();
  }

  private static List<Score> rows(boolean scored, Map<String, Counts> counts) {
    return scored
        ? counts.entrySet().stream().map(row -> Score.of(row.getKey(), row.getValue())).toList()
        : List.of();
  }
}
