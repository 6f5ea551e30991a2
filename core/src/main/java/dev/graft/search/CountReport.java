package dev.graft.search;

import dev.graft.format.Output;
import dev.graft.format.table.TableFormat;
import dev.graft.format.table.TableWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** How many matches have each value of some keys, such as {@code V.lemma}, the most first. */
final class CountReport implements Report {
  /** Grew's name for the value of a feature that a word lacks. */
  private static final String UNDEFINED = "__undefined__";

  private static final String COUNT = "count";

  private final List<String> names;
  private final List<Match.Key> keys;
  private final TableFormat format;
  private final Output output;
  private final Map<List<String>, Long> counts = new LinkedHashMap<>();

  CountReport(TreePattern pattern, List<String> names, TableFormat format, Output output) {
    this.names = names;
    keys = names.stream().map(pattern::key).toList();
    this.format = format;
    this.output = output;
  }

  @Override
  public void add(List<Match> matches) {
    for (Match match : matches) {
      counts.merge(
          keys.stream().map(key -> Objects.requireNonNullElse(match.get(key), UNDEFINED)).toList(),
          1L,
          Long::sum);
    }
  }

  @Override
  public void commit() {
    List<String> columns = new ArrayList<>(List.of(COUNT));
    columns.addAll(names);
    TableWriter table = new TableWriter(format, columns);
    output.write(table.header());
    counts.entrySet().stream()
        .sorted(Map.Entry.<List<String>, Long>comparingByValue().reversed())
        .forEach(entry -> output.write(table.line(row(entry.getKey(), entry.getValue()))));
    output.commit();
  }

  private Map<String, Object> row(List<String> values, long count) {
    Map<String, Object> row = new LinkedHashMap<>(Map.of(COUNT, count));
    for (int i = 0; i < names.size(); i++) {
      row.put(names.get(i), values.get(i));
    }
    return row;
  }
}
