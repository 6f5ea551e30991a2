package dev.graft.search;

import dev.graft.format.Output;
import dev.graft.format.table.TableFormat;
import dev.graft.format.table.TableWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A row for each match, with the id, form and lemma of each named node. */
public final class NodeTable implements Report {
  private static final List<String> FEATURES = List.of("form", "lemma");

  private final TableWriter table;
  private final Output output;

  public NodeTable(TreePattern pattern, TableFormat format, Output output) {
    List<String> columns = new ArrayList<>(List.of("sentence_id", "sentence"));
    for (String name : pattern.names()) {
      columns.add(name + ".id");
      FEATURES.forEach(feature -> columns.add(name + "." + feature));
    }
    table = new TableWriter(format, columns);
    this.output = output;
    output.write(table.header());
  }

  @Override
  public void add(List<Match> matches) {
    Map<String, @Nullable Object> row = new LinkedHashMap<>();
    row.put("sentence_id", matches.get(0).place());
    row.put("sentence", matches.get(0).sentence().text());
    for (Match match : matches) {
      for (int node = 0; node < match.names().size(); node++) {
        String name = match.names().get(node);
        row.put(name + ".id", match.words()[node]);
        for (String feature : FEATURES) {
          row.put(name + "." + feature, match.get(new Match.Key(node, feature)));
        }
      }
      output.write(table.line(row));
    }
  }

  @Override
  public void commit() {
    output.commit();
  }
}
