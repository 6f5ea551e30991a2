package dev.graft.search;

import dev.graft.format.Output;
import dev.graft.format.TableOutput;
import dev.graft.format.table.TableFormat;
import dev.graft.learn.Progress;
import dev.graft.text.DocumentInfo;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A row for each match, with the id, form and lemma of each named node, and its metadata. */
public final class NodeTable implements Report {
  private static final List<String> FEATURES = List.of("form", "lemma");

  private final List<String> standard = new ArrayList<>(List.of("sentence_id", "sentence"));
  private final TableOutput table;
  private final Progress progress;

  /** For {@code widens}, see {@link TableOutput}. */
  public NodeTable(
      TreePattern pattern, TableFormat format, boolean widens, Output output, Progress progress) {
    for (String name : pattern.names()) {
      standard.add(name + ".id");
      FEATURES.forEach(feature -> standard.add(name + "." + feature));
    }
    table = new TableOutput(format, standard, widens, output);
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
    for (Match match : matches) {
      for (int node = 0; node < match.names().size(); node++) {
        String name = match.names().get(node);
        row.put(name + ".id", match.words()[node]);
        for (String feature : FEATURES) {
          row.put(name + "." + feature, match.get(new Match.Key(node, feature)));
        }
      }
      table.write(List.of(row));
    }
  }

  @Override
  public void commit() {
    table.commit(progress);
  }

  @Override
  public void close() {
    table.close();
  }
}
