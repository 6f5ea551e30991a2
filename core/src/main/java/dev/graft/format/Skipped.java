package dev.graft.format;

import dev.graft.error.GraftException;
import dev.graft.text.Printable;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;

/** Gathers the files of folders that a job could not read, to fail once the others are done. */
public final class Skipped implements Consumer<GraftException> {
  private final Set<String> causes = new LinkedHashSet<>();

  @Override
  public synchronized void accept(GraftException failure) {
    causes.add(Printable.of(String.valueOf(failure.getMessage())));
  }

  /** Throws their list, if there are any. */
  public synchronized void check() {
    if (!causes.isEmpty()) {
      throw new GraftException(
          Printable.count(causes.size(), "file")
              + " could not be read:\n  "
              + String.join("\n  ", causes));
    }
  }
}
