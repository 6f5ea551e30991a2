package dev.graft.cli;

import dev.graft.cli.options.Content;
import dev.graft.cli.options.Destination;
import dev.graft.cli.options.InputOptions;
import dev.graft.cli.options.ModelOptions;
import dev.graft.cli.options.ThreadOptions;
import dev.graft.cli.report.ConsoleProgress;
import dev.graft.format.Input;
import dev.graft.format.Output;
import dev.graft.format.table.TableFormat;
import dev.graft.job.Extracting;
import dev.graft.job.FactOptions;
import dev.graft.job.Feed;
import dev.graft.learn.Progress;
import dev.graft.pipeline.Batches;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "extract",
    description = "Make a table of who does what to whom.",
    footer = {
      "%nExamples:",
      "  graft extract contract.txt -m en-large -o facts.csv",
      "  graft extract contract.txt --modal shall,must --negated --to tsv"
    })
final class ExtractCommand implements Runnable {
  @Parameters(
      paramLabel = "FILE",
      description = "Text, or annotated sentences. Default: standard input.")
  private List<Path> files = new ArrayList<>();

  @Mixin private ModelOptions modelOptions = new ModelOptions();
  @Mixin private InputOptions inputOptions = new InputOptions();

  @Mixin private Destination destination = new Destination();

  @Option(
      names = "--to",
      paramLabel = "FORMAT",
      description = "csv, tsv or jsonl. Default: by the output's name, else csv.")
  private @Nullable String format;

  @Mixin private FactOptions facts = new FactOptions();
  @Mixin private ThreadOptions threads = new ThreadOptions();

  @Override
  public void run() {
    TableFormat table =
        format != null
            ? TableFormat.named(format)
            : Objects.requireNonNullElse(TableFormat.ofFile(destination.file()), TableFormat.CSV);
    List<Input> inputs = inputOptions.inputs(files);
    Extracting job = facts.job(modelOptions.load(), threads.count());
    Progress progress = new ConsoleProgress();
    try (Batches batches = new Batches(inputs, progress);
        Output output = destination.open(Content.FACTS, inputs, modelOptions.file())) {
      job.write(Feed.of(batches), table, output, progress);
    }
  }
}
