package dev.graft.cli;

import dev.graft.cli.options.Content;
import dev.graft.cli.options.Destination;
import dev.graft.cli.options.InputOptions;
import dev.graft.cli.options.ModelOptions;
import dev.graft.cli.options.ThreadOptions;
import dev.graft.cli.report.ConsoleProgress;
import dev.graft.extract.FactFilter;
import dev.graft.extract.Rules;
import dev.graft.format.Input;
import dev.graft.format.Output;
import dev.graft.format.table.TableFormat;
import dev.graft.job.Extracting;
import dev.graft.job.Feed;
import dev.graft.learn.Progress;
import dev.graft.pipeline.Batches;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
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

  @Option(
      names = {"--predicate", "--lemma", "--roleset"},
      paramLabel = "NAME",
      split = ",",
      description = "Only these lemmas or rolesets, such as pay or pay.01.")
  private Set<String> predicates = new HashSet<>();

  @Option(
      names = "--modal",
      paramLabel = "WORD",
      split = ",",
      description = "Only these modals, such as shall, must, may or none.")
  private Set<String> modals = new HashSet<>();

  @Option(names = "--negated", description = "Only what is denied or forbidden.")
  private boolean negated;

  @Option(names = "--affirmed", description = "Only what is not.")
  private boolean affirmed;

  @Option(
      names = "--min-confidence",
      paramLabel = "P",
      description = "Only rows that are at least this likely to be right, from 0 to 1.")
  private double minConfidence;

  @Option(names = "--split", description = "Give a row for each conjunct of 'A and B'.")
  private boolean split;

  @Option(
      names = "--all",
      description = "Also auxiliaries, light verbs and predicates without arguments.")
  private boolean all;

  @Mixin private ThreadOptions threads = new ThreadOptions();

  @Override
  public void run() {
    TableFormat table =
        format != null
            ? TableFormat.named(format)
            : Objects.requireNonNullElse(TableFormat.ofFile(destination.file()), TableFormat.CSV);
    FactFilter filter =
        new FactFilter(predicates, modals, FactFilter.polarity(negated, affirmed), minConfidence);
    List<Input> inputs = inputOptions.inputs(files);
    Extracting job =
        new Extracting(modelOptions.load(), new Rules(all, split), filter, threads.count());
    Progress progress = new ConsoleProgress();
    try (Batches batches = new Batches(inputs, progress);
        Output output = destination.open(Content.FACTS, inputs, modelOptions.file())) {
      job.write(Feed.of(batches), table, output, progress);
    }
  }
}
