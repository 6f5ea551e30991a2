package dev.graft.cli.report;

import dev.graft.eval.Bootstrap;
import dev.graft.eval.Counts;
import dev.graft.eval.Score;
import dev.graft.eval.Scorer;
import dev.graft.text.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** An evaluation as tables, in the layout of the CoNLL 2018 scorer. */
public final class EvalTables {
  private static final int WIDTH = 10;

  private EvalTables() {}

  public static String of(EvalReport report) {

    List<String> parts = new ArrayList<>();
    for (EvalReport.Section section : report.sections()) {
      boolean aligned = parts.isEmpty() && report.scorer().equals(Scorer.CONLL_2018.toString());
      parts.add(scores(section, aligned));
    }
    if (!report.tests().isEmpty()) {
      parts.add(tests(report.tests()));
    }
    parts.add(report.remark() + "\n");
    return String.join("\n", parts);
  }

  private static String scores(EvalReport.Section section, boolean aligned) {
    List<List<String>> rows = new ArrayList<>();
    List<String> heading =
        new ArrayList<>(List.of(section.heading(), "Precision", "Recall", "F1 Score"));
    heading.addAll(aligned ? List.of("AligndAcc") : List.of("Correct", "System", "Gold"));
    rows.add(heading);
    for (Score score : section.scores()) {
      List<String> row = new ArrayList<>();
      row.add(Printable.of(score.name()));
      row.addAll(List.of(number(score.precision()), number(score.recall()), number(score.f1())));
      Counts counts = score.counts();
      if (aligned || counts == null) {
        row.add(number(score.alignedAccuracy()));
      } else {
        row.addAll(List.of("" + counts.correct(), "" + counts.system(), "" + counts.gold()));
      }
      rows.add(row);
    }
    return table(rows);
  }

  private static String tests(List<Bootstrap> tests) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("Bootstrap", "System", "Other", "Gain", "95% from", "95% to", "p", "Differ"));
    for (Bootstrap test : tests) {
      rows.add(
          List.of(
              test.name(),
              number(test.first()),
              number(test.second()),
              number(test.difference()),
              number(test.low()),
              number(test.high()),
              String.format(Locale.ROOT, "%.4f", test.p()),
              test.units() < Bootstrap.MIN_UNITS
                  ? "too few"
                  : test.isSignificant() ? "yes" : "not shown"));
    }
    return table(rows);
  }

  private static String number(double score) {
    return Double.isNaN(score) ? "" : Score.rounded(score).toString();
  }

  /** The first row is the heading. */
  private static String table(List<List<String>> rows) {
    int first = Math.max(WIDTH, rows.stream().mapToInt(row -> row.get(0).length()).max().orElse(0));
    List<String> lines = new ArrayList<>();
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder(row.get(0));
      line.append(" ".repeat(first - line.length()));
      for (String cell : row.subList(1, row.size())) {
        line.append(" |").append(" ".repeat(Math.max(0, WIDTH - cell.length()))).append(cell);
      }
      lines.add(line.toString().stripTrailing());
    }
    lines.add(
        1, "-".repeat(first + 1) + ("+" + "-".repeat(WIDTH + 1)).repeat(rows.get(0).size() - 1));
    return String.join("\n", lines) + "\n";
  }
}
