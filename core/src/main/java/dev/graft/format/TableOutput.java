package dev.graft.format;

import dev.graft.format.table.TableFormat;
import dev.graft.format.table.TableWriter;
import dev.graft.learn.Progress;
import dev.graft.text.Printable;
import java.io.Closeable;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Writes a table of facts or matches, whose rows may have more than its standard columns. */
public final class TableOutput implements Closeable {
  private final TableFormat format;
  private final Output output;
  private final Set<String> names;
  private final Set<String> leftOut = new TreeSet<>();
  private final @Nullable WideningTable waiting;
  private @Nullable TableWriter table;

  /**
   * @param widens whether the header waits for the last row; otherwise rows stream, and the first
   *     ones settle the columns
   */
  public TableOutput(TableFormat format, List<String> standard, boolean widens, Output output) {
    this.format = format;
    this.output = output;
    names = new LinkedHashSet<>(standard);
    waiting = widens && format != TableFormat.JSONL ? new WideningTable(format, standard) : null;
  }

  public void write(List<? extends Map<String, ?>> rows) {
    for (Map<String, ?> row : rows) {
      if (waiting != null) {
        waiting.write(row);
        output.checkRoom(waiting.size());
      } else {
        output.write(started(rows).line(row));
        if (format != TableFormat.JSONL && !names.containsAll(row.keySet())) {
          row.keySet().stream().filter(name -> !names.contains(name)).forEach(leftOut::add);
        }
      }
    }
  }

  private TableWriter started(List<? extends Map<String, ?>> first) {
    if (table == null) {
      first.forEach(row -> names.addAll(row.keySet()));
      table = new TableWriter(format, List.copyOf(names));
      output.write(table.header());
    }
    return table;
  }

  /** Ends the table, which has its header even without rows, and notes what had no column. */
  public void commit(Progress progress) {
    if (waiting == null) {
      started(List.of());
    } else {
      waiting.lines().forEachOrdered(output::write);
    }
    output.commit();
    if (!leftOut.isEmpty()) {
      progress.note(
          "these roles or metadata came after the header was written, so they have no column: "
              + Printable.shortened(String.join(", ", leftOut), 200)
              + "; --to jsonl keeps them, and -m gives a model's roles their columns");
    }
  }

  @Override
  public void close() {
    if (waiting != null) {
      waiting.close();
    }
  }
}
