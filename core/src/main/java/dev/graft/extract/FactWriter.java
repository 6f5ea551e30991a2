package dev.graft.extract;

import dev.graft.format.table.TableFormat;
import dev.graft.format.table.TableWriter;
import dev.graft.text.Printable;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Streams facts into a table. The first facts settle its columns, since the header goes first. */
public final class FactWriter {
  private final Columns columns;
  private final TableFormat format;
  private final Consumer<String> output;
  private final Set<String> leftOut = new TreeSet<>();
  private List<String> names = List.of();
  private @Nullable TableWriter table;

  public FactWriter(Columns columns, TableFormat format, Consumer<String> output) {
    this.columns = columns;
    this.format = format;
    this.output = output;
  }

  public void write(List<Row> facts) {
    for (Row fact : facts) {
      TableWriter writer = start(facts);
      Map<String, ?> row = format == TableFormat.JSONL ? columns.object(fact) : columns.cells(fact);
      if (format != TableFormat.JSONL && row.size() > columns.standard()) {
        row.keySet().stream().filter(name -> !names.contains(name)).forEach(leftOut::add);
      }
      output.accept(writer.line(row));
    }
  }

  private TableWriter start(List<Row> first) {
    if (table == null) {
      names = columns.names(first);
      table = new TableWriter(format, names);
      output.accept(table.header());
    }
    return table;
  }

  /** Ends the table, which has its header even without rows. */
  public void finish() {
    start(List.of());
  }

  /** What to tell the user if anything so far had no column, or else "". */
  public String warning() {
    return leftOut.isEmpty()
        ? ""
        : "these roles or metadata came after the header was written, so they have no column: "
            + Printable.shortened(String.join(", ", leftOut), 200)
            + "; --to jsonl keeps them, and -m gives a model's roles their columns";
  }
}
