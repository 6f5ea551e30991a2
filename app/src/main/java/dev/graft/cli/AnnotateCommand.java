package dev.graft.cli;

import dev.graft.cli.options.InputOptions;
import dev.graft.cli.options.ModelOptions;
import dev.graft.cli.options.OutputOptions;
import dev.graft.cli.options.StageOptions;
import dev.graft.cli.options.ThreadOptions;
import dev.graft.cli.report.ConsoleProgress;
import dev.graft.format.Input;
import dev.graft.format.SentenceWriter;
import dev.graft.job.Annotating;
import dev.graft.job.Feed;
import dev.graft.learn.Progress;
import dev.graft.pipeline.Batches;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Request;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "annotate",
    description = "Run a model on text or on tokenized sentences.",
    footer = {
      "%nExamples:",
      "  echo 'The court denied the motion.' | graft annotate --to pretty",
      "  graft annotate text.txt -m my.graft -o text.conllu"
    })
final class AnnotateCommand implements Runnable {
  @Parameters(paramLabel = "FILE", description = "Text or sentences. Default: standard input.")
  private List<Path> files = new ArrayList<>();

  @Mixin private ModelOptions modelOptions = new ModelOptions();
  @Mixin private StageOptions stages = new StageOptions();
  @Mixin private InputOptions inputOptions = new InputOptions();
  @Mixin private OutputOptions outputOptions = new OutputOptions();
  @Mixin private ThreadOptions threads = new ThreadOptions();

  @Option(
      names = "--keep",
      description = "Keep the input's values, and fill in only what is missing.")
  private boolean keep;

  @Option(
      names = "--given-predicates",
      description = "Take the predicates' positions from the input.")
  private boolean givenPredicates;

  @Option(names = "--confidence", description = "Write probabilities to comments and MISC.")
  private boolean confidence;

  @Override
  public void run() {
    List<Input> inputs = inputOptions.inputs(files);
    Set<StageKind> named = stages.named();
    Request request = new Request(keep, givenPredicates, confidence);
    Annotating job = new Annotating(modelOptions.load(), named, request, threads.count());
    Progress progress = new ConsoleProgress();
    try (Batches batches = new Batches(inputs, progress);
        SentenceWriter writer =
            outputOptions.writer(batches.format(), inputs, modelOptions.file())) {
      job.write(Feed.of(batches), writer, progress);
    }
  }
}
