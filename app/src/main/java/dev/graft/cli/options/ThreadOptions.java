package dev.graft.cli.options;

import dev.graft.error.UsageException;
import picocli.CommandLine.Option;

/** How many threads a command uses. */
public final class ThreadOptions {
  private static final int MAX = 1024;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Threads to use; the result is the same for any number. Default: one a core.")
  private int threads = Runtime.getRuntime().availableProcessors();

  public int count() {
    if (threads < 1 || threads > MAX) {
      throw new UsageException("--threads must be between 1 and " + MAX);
    }
    return threads;
  }
}
