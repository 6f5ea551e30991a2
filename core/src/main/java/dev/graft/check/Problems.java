package dev.graft.check;

import dev.graft.error.DataException;
import dev.graft.error.GraftException;
import dev.graft.text.Faults;
import dev.graft.text.Printable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Lists a file's errors, which other commands refuse, and its warnings, in the order of their
 * lines. A problem that comes again and again is counted after the first few.
 */
final class Problems implements Faults {
  private static final int REPEATS = 20;
  private static final int MAX_CAUSES = 10_000;

  /** A file that is damaged throughout yields no sentence, after which to flush. */
  private static final int MAX_WAITING = 10_000;

  private record Line(long number, String text) {}

  private final String file;
  private final Consumer<String> out;
  private final List<Line> waiting = new ArrayList<>();
  private final Map<String, Long> causes = new LinkedHashMap<>();
  private long errors;
  private long warnings;
  private long lastError;

  Problems(String file, Consumer<String> out) {
    this.file = file;
    this.out = out;
  }

  @Override
  public void report(DataException fault) {
    errors++;
    lastError = Math.max(lastError, fault.line());
    add(fault, "error: ", fault.reason());
  }

  /** Notes something that is read but is probably a slip; those of one kind count as repeats. */
  void warn(String kind, DataException problem) {
    warnings++;
    add(problem, "warning: ", kind);
  }

  /** Notes the failure that ended the reading. */
  void stop(GraftException failure) {
    flush();
    errors++;
    out.accept(
        failure instanceof DataException fault
            ? line(fault, "error: ") + ". The rest of the file was not checked"
            : failure.getMessage());
  }

  private void add(DataException problem, String level, String cause) {
    boolean counted = causes.size() < MAX_CAUSES || causes.containsKey(level + cause);
    if (!counted || causes.merge(level + cause, 1L, Long::sum) <= REPEATS) {
      waiting.add(new Line(problem.line(), line(problem, level)));
    }
    if (waiting.size() == MAX_WAITING) {
      flush();
    }
  }

  private static String line(DataException problem, String level) {
    return problem.file() + ":" + problem.line() + ": " + level + problem.reason();
  }

  void flush() {
    waiting.sort(Comparator.comparingLong(Line::number));
    waiting.forEach(line -> out.accept(line.text));
    waiting.clear();
  }

  /** Lists what is left, and the totals. */
  void finish() {
    flush();
    causes.forEach(
        (cause, count) -> {
          if (count > REPEATS) {
            out.accept(file + ": " + Printable.count(count - REPEATS, "more time") + ": " + cause);
          }
        });
    out.accept(
        errors + warnings == 0
            ? file + ": no problems"
            : "%s: %s, %s"
                .formatted(
                    file, Printable.count(errors, "error"), Printable.count(warnings, "warning")));
  }

  boolean hasErrorFrom(long line) {
    return lastError >= line;
  }

  boolean hasErrors() {
    return errors > 0;
  }
}
