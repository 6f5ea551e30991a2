package dev.graft.search;

import dev.graft.format.Output;
import dev.graft.format.table.TableFormat;
import dev.graft.format.table.TableWriter;
import dev.graft.learn.Progress;
import dev.graft.text.DocumentInfo;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A row for each match, with the id, form and lemma of each named node. The first match's document
 * gives the columns of metadata, so that rows can stream.
 */
public final class NodeTable implements Report {
  private static final List<String> FEATURES = List.of("form", "lemma");

  private final List<String> standard = new ArrayList<>(List.of("sentence_id", "sentence"));
  private final Set<String> columns = new LinkedHashSet<>();
  private final TableFormat format;
  private final Output output;
  private final Progress progress;
  private @Nullable TableWriter table;
  private boolean leftOut;

  public NodeTable(TreePattern pattern, TableFormat format, Output output, Progress progress) {
    for (String name : pattern.names()) {
      standard.add(name + ".id");
      FEATURES.forEach(feature -> standard.add(name + "." + feature));
    }
    this.format = format;
    this.output = output;
    this.progress = progress;
  }

  @Override
  public void add(List<Match> matches) {
    Map<String, @Nullable Object> row = new LinkedHashMap<>();
    standard.forEach(name -> row.put(name, null));
    row.put("sentence_id", matches.get(0).place());
    row.put("sentence", matches.get(0).sentence().text());
    DocumentInfo document = matches.get(0).sentence().origin().document();
    if (document != null) {
      document
          .metadata()
          .forEach((key, value) -> row.put(standard.contains(key) ? "meta_" + key : key, value));
    }
    TableWriter started = started(row.keySet());
    leftOut |= format != TableFormat.JSONL && !columns.containsAll(row.keySet());
    for (Match match : matches) {
      for (int node = 0; node < match.names().size(); node++) {
        String name = match.names().get(node);
        row.put(name + ".id", match.words()[node]);
        for (String feature : FEATURES) {
          row.put(name + "." + feature, match.get(new Match.Key(node, feature)));
        }
      }
      output.write(started.line(row));
    }
  }

  private TableWriter started(Collection<String> names) {
    if (table == null) {
      columns.addAll(names);
      table = new TableWriter(format, List.copyOf(names));
      output.write(table.header());
    }
    return table;
  }

  @Override
  public void commit() {
    started(standard);
    output.commit();
    if (leftOut) {
      progress.note(
          "the table has only the first match's fields of metadata; --to jsonl keeps all");
    }
  }
}
