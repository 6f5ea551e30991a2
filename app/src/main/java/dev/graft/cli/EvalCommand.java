package dev.graft.cli;

import dev.graft.cli.job.EvalJob;
import dev.graft.cli.options.InputOptions;
import dev.graft.cli.options.Overwrites;
import dev.graft.cli.options.ScorerOptions;
import dev.graft.cli.report.ConsoleProgress;
import dev.graft.cli.report.EvalJson;
import dev.graft.cli.report.EvalReport;
import dev.graft.cli.report.EvalTables;
import dev.graft.error.UsageException;
import dev.graft.format.Input;
import dev.graft.format.Output;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "eval", description = "Score a system's output as the shared tasks do.")
final class EvalCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "GOLD", description = "The right annotation.")
  private Path gold = Path.of("-");

  @Parameters(index = "1", paramLabel = "SYSTEM", description = "The annotation to score.")
  private Path system = Path.of("-");

  @Option(
      names = "--against",
      paramLabel = "OTHER",
      description = "Test whether SYSTEM really differs from OTHER, by a paired bootstrap.")
  private @Nullable Path other;

  @Option(names = "--json", description = "Print JSON.")
  private boolean json;

  @Option(
      names = "--differences",
      description = "List where the two files differ, in place of scores.")
  private boolean differences;

  @Option(names = "--samples", paramLabel = "N", description = "Bootstrap samples. Default: 10000.")
  private int samples = 10_000;

  @Option(names = "--seed", paramLabel = "N", description = "The bootstrap's seed. Default: 1.")
  private long seed = 1;

  @Option(
      names = "--checked",
      description = "All of GOLD was checked, also what is marked '# unchecked'.")
  private boolean checked;

  @Option(
      names = "--remembered",
      description = "Score also the sentences that a system recalled from its corrections.")
  private boolean remembered;

  @Mixin private ScorerOptions scorerOptions = new ScorerOptions();
  @Mixin private InputOptions inputOptions = new InputOptions();

  @Override
  public Integer call() {
    EvalJob job = new EvalJob(scorerOptions, checked, remembered, samples, seed);
    List<Input> inputs =
        inputOptions.inputs(other == null ? List.of(gold, system) : List.of(gold, system, other));
    if (differences && (json || other != null)) {
      throw new UsageException("--differences lists lines, and takes neither --json nor --against");
    }
    try (Output output = Overwrites.standardOutput(inputs)) {
      if (differences) {
        EvalJob.differences(inputs.get(0), inputs.get(1), line -> output.write(line + "\n"));
      } else {
        EvalReport report =
            job.run(inputs.get(0), inputs.subList(1, inputs.size()), new ConsoleProgress());
        output.write(json ? EvalJson.of(report) : EvalTables.of(report));
      }
      output.commit();
    }
    return 0;
  }
}
