package dev.graft.spark;

import dev.graft.error.GraftException;
import dev.graft.error.UsageException;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The jobs for {@code spark-submit}, with the command line's exit codes. */
@Command(
    name = "spark-submit graft-spark-all.jar",
    subcommands = {AnnotateJob.class, ExtractJob.class, SelectJob.class})
public final class SparkMain {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  public static void main(String[] args) {
    int exit = run(args);
    if (SparkEnv.get() != null) {
      SparkContext.getOrCreate().stop();
    }
    // A cluster manager may take an early exit for a failure, whatever its code.
    if (exit != 0) {
      System.exit(exit);
    }
  }

  static int run(String... args) {
    return new CommandLine(new SparkMain())
        .setExpandAtFiles(false)
        .setExecutionExceptionHandler(
            (e, command, parsed) -> {
              if (!(e instanceof GraftException)) {
                throw e;
              }
              System.err.println("graft: " + e.getMessage());
              return e instanceof UsageException ? 2 : 1;
            })
        .execute(args);
  }
}
