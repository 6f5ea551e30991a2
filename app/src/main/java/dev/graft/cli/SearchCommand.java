package dev.graft.cli;

import dev.graft.cli.options.Content;
import dev.graft.cli.options.Destination;
import dev.graft.cli.options.InputOptions;
import dev.graft.cli.options.ModelOptions;
import dev.graft.cli.options.ThreadOptions;
import dev.graft.cli.report.ConsoleProgress;
import dev.graft.format.DocumentFormat;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.format.Output;
import dev.graft.format.table.TableFormat;
import dev.graft.job.Feed;
import dev.graft.job.Searching;
import dev.graft.learn.Progress;
import dev.graft.pipeline.Batches;
import dev.graft.search.Report;
import dev.graft.search.TreePattern;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "search",
    description = "Find sentences by their structure, with a pattern in Grew's syntax.",
    footer = {
      "%nExamples:",
      "  graft search 'pattern { V -[obl:agent]-> A }' corpus.conllu",
      "  graft search 'pattern { V -[ARG0]-> X }' paper.txt --count V.roleset"
    })
final class SearchCommand implements Runnable {
  @Parameters(
      index = "0",
      paramLabel = "PATTERN",
      description = "Such as 'pattern { V [upos=VERB] }'.")
  private String text = "";

  @Parameters(
      index = "1..*",
      paramLabel = "FILE",
      description = "Annotated sentences, or text. Default: standard input.")
  private List<Path> files = new ArrayList<>();

  @Mixin private Destination destination = new Destination();

  @Option(
      names = "--to",
      paramLabel = "FORMAT",
      description =
          "csv or tsv for a table of the nodes, or a format such as conllu for whole sentences."
              + " Default: by the output's name, else each match in its context.")
  private @Nullable String format;

  @Option(
      names = "--count",
      paramLabel = "KEY",
      split = ",",
      description = "Count the matches by these features, such as V.lemma.")
  private List<String> keys = new ArrayList<>();

  @Mixin private ModelOptions modelOptions = new ModelOptions();
  @Mixin private InputOptions inputOptions = new InputOptions();
  @Mixin private ThreadOptions threads = new ThreadOptions();

  @Override
  public void run() {
    TreePattern pattern = TreePattern.parse(text);
    String to = format != null ? format : formatOfFile();
    boolean table = !keys.isEmpty() || Report.isTable(to);
    List<Input> inputs = inputOptions.inputs(files);
    Progress progress = new ConsoleProgress();
    try (Batches batches = new Batches(inputs, progress);
        Output output =
            destination.open(
                table ? Content.MATCHES : Content.PREDICTIONS, inputs, modelOptions.file())) {
      Report report =
          Report.of(
              pattern,
              to,
              keys,
              destination.file() == null && Ansi.AUTO.enabled(),
              batches.mayHaveMetadata(),
              output,
              progress);
      // Loading a model would take longer than searching most treebanks.
      boolean annotates =
          modelOptions.isGiven()
              || batches.format().isRawText()
              || inputs.stream()
                  .map(Input::name)
                  .anyMatch(name -> Format.TEXT.suits(name) || DocumentFormat.ofFile(name) != null);
      Searching job =
          new Searching(pattern, annotates ? modelOptions.load() : null, threads.count());
      job.write(Feed.of(batches), report);
      job.summarize(progress);
    }
  }

  private @Nullable String formatOfFile() {
    Path file = destination.file();
    Format sentences = file == null ? null : Format.ofFile(file.toString());
    if (sentences != null) {
      return sentences.isRawText() ? null : sentences.toString();
    }
    TableFormat table = TableFormat.ofFile(file);
    return table == null ? null : table.toString();
  }
}
