package dev.graft.cli;

import dev.graft.cli.options.InputOptions;
import dev.graft.cli.options.Overwrites;
import dev.graft.cli.options.ScorerOptions;
import dev.graft.cli.report.ConsoleProgress;
import dev.graft.cli.report.EvalJson;
import dev.graft.cli.report.EvalReport;
import dev.graft.cli.report.EvalTables;
import dev.graft.error.GraftException;
import dev.graft.error.UsageException;
import dev.graft.eval.Bootstrap;
import dev.graft.eval.Evaluation;
import dev.graft.format.Corpus;
import dev.graft.format.Input;
import dev.graft.format.Output;
import dev.graft.format.SentenceReader;
import dev.graft.job.Evaluating;
import dev.graft.pipeline.Unchecked;
import dev.graft.text.Sentence;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "eval", description = "Score a system's output as the shared tasks do.")
final class EvalCommand implements Callable<Integer> {
  private static final int MIN_SAMPLES = 100;
  private static final int MAX_SAMPLES = 1_000_000;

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
    if (samples < MIN_SAMPLES || samples > MAX_SAMPLES) {
      throw new UsageException("--samples must be from " + MIN_SAMPLES + " to " + MAX_SAMPLES);
    }
    List<Input> inputs =
        inputOptions.inputs(other == null ? List.of(gold, system) : List.of(gold, system, other));
    EvalReport report;
    try (SentenceReader reader = inputs.get(0).open()) {
      Evaluating job = new Evaluating(scorerOptions.scorer(reader.format()), remembered);
      Iterator<Sentence> expected =
          reader.stream()
              .map(sentence -> checked ? Unchecked.accept(sentence) : sentence)
              .iterator();
      if (!expected.hasNext()) {
        throw new GraftException(gold + ": the gold file has no sentences");
      }
      report =
          other == null
              ? score(job, expected, inputs.get(1))
              : compare(job, expected, inputs.subList(1, 3));
    }
    if (report.isEmpty() || (other != null && report.tests().isEmpty())) {
      throw new GraftException(gold + ": there are no heads or roles to score");
    }
    try (Output output = Overwrites.standardOutput(inputs)) {
      output.write(json ? EvalJson.of(report) : EvalTables.of(report));
      output.commit();
    }
    return 0;
  }

  private static EvalReport score(Evaluating job, Iterator<Sentence> expected, Input system) {
    try (SentenceReader reader = system.open()) {
      return new EvalReport(job.run(expected, reader.iterator(), new ConsoleProgress()), List.of());
    }
  }

  /** Each file may be needed twice, and may come from a pipe. */
  private EvalReport compare(Evaluating job, Iterator<Sentence> expected, List<Input> systems) {
    List<Sentence> sentences = new ArrayList<>();
    expected.forEachRemaining(sentences::add);
    List<Evaluation> both =
        job.compare(sentences, systems.stream().map(Corpus::read).toList(), new ConsoleProgress());
    return new EvalReport(both.get(0), Bootstrap.compare(both.get(0), both.get(1), samples, seed));
  }
}
