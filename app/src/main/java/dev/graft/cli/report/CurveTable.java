package dev.graft.cli.report;

import dev.graft.experiment.Curves;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Learning curves as Markdown tables, one a measure, aligned to read in a terminal too. */
public final class CurveTable {
  private CurveTable() {}

  public static String of(Curves curves, String unit) {
    List<String> tables = new ArrayList<>();
    for (String measure : curves.measures()) {
      List<List<String>> rows = new ArrayList<>();
      rows.add(row("", curves.sizes().stream().map(String::valueOf).toList()));
      for (String series : curves.series()) {
        rows.add(
            row(
                series,
                curves.sizes().stream()
                    .map(size -> cell(curves.summary(measure, series, size)))
                    .toList()));
      }
      tables.add(measure + " by " + unit + ": mean ± standard deviation\n\n" + markdown(rows));
    }
    return String.join("\n", tables);
  }

  private static List<String> row(String name, List<String> cells) {
    List<String> row = new ArrayList<>(cells);
    row.add(0, name);
    return row;
  }

  private static String cell(Curves.@Nullable Summary summary) {
    return summary == null
        ? ""
        : String.format(Locale.ROOT, "%.2f ± %.1f", summary.mean(), summary.deviation());
  }

  private static String markdown(List<List<String>> rows) {
    int columns = rows.get(0).size();
    List<StringBuilder> lines = new ArrayList<>();
    Collections.nCopies(rows.size() + 1, "|").forEach(bar -> lines.add(new StringBuilder(bar)));
    for (int i = 0; i < columns; i++) {
      int column = i;
      int width = rows.stream().mapToInt(row -> row.get(column).length()).max().orElse(1);
      String cell = " %" + (column == 0 ? "-" : "") + width + "s |";
      for (int row = 0; row < rows.size(); row++) {
        lines.get(row == 0 ? 0 : row + 1).append(cell.formatted(rows.get(row).get(column)));
      }
      lines.get(1).append("-".repeat(width + 1)).append(column == 0 ? "-|" : ":|");
    }
    return String.join("\n", lines) + "\n";
  }
}
