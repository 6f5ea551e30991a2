package dev.graft.cli;

import dev.graft.format.Input;
import dev.graft.format.SentenceWriter;
import dev.graft.format.Source;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Pipeline;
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

@Command(name = "annotate", description = "Run a model on text or on tokenized sentences.")
final class AnnotateCommand implements Runnable {
  @Parameters(paramLabel = "FILE", description = "Input. Default: standard input.")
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
    Model model = modelOptions.load();
    Pipeline pipeline =
        new Pipeline(
            model,
            named.isEmpty() ? model.stages() : named,
            new Request(keep, givenPredicates, confidence),
            threads.count());
    try (Source first = inputs.get(0).decode();
        SentenceWriter writer = outputOptions.writer(first.format(), inputs, modelOptions.file())) {
      annotate(pipeline, first, writer);
      for (Input input : inputs.subList(1, inputs.size())) {
        try (Source source = input.decode()) {
          annotate(pipeline, source, writer);
        }
      }
      writer.commit();
    }
  }

  private static void annotate(Pipeline pipeline, Source source, SentenceWriter writer) {
    pipeline.stream(source, batch -> writer.render(pipeline.annotateBatch(batch)), writer::write);
  }
}
