package dev.graft.cli.report;

import dev.graft.eval.Bootstrap;
import dev.graft.eval.Counts;
import dev.graft.eval.Evaluation;
import dev.graft.eval.Score;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What {@code graft eval} prints, whether as tables or as JSON. */
public record EvalReport(Evaluation evaluation, List<Bootstrap> tests) {
  /** A table, with its name in JSON and the heading of its first column. */
  record Section(String key, String heading, List<Score> scores) {}

  /** The sections that have rows. */
  public List<Section> sections() {
    return Stream.of(
            new Section("metrics", "Metric", evaluation.syntacticScores()),
            new Section("semantic", "Semantic", evaluation.semanticScores()),
            new Section("overall", "Overall", evaluation.overallScores()),
            new Section(
                "relations", "Relation", rows(evaluation.hasTrees(), evaluation.byRelation())),
            new Section("roles", "Role", rows(evaluation.hasRoles(), evaluation.byRole())))
        .filter(section -> !section.scores().isEmpty())
        .toList();
  }

  public boolean isEmpty() {
    return sections().isEmpty();
  }

  private static List<Score> rows(boolean scored, Map<String, Counts> counts) {
    return scored
        ? counts.entrySet().stream().map(row -> Score.of(row.getKey(), row.getValue())).toList()
        : List.of();
  }
}
