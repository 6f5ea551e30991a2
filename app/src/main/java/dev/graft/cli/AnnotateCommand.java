package dev.graft.cli;

import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.format.Losses;
import dev.graft.format.SentenceWriter;
import dev.graft.learn.Progress;
import dev.graft.pipeline.Batches;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Pipeline;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Request;
import dev.graft.text.Sentence;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "annotate", description = "Run a model on text or on tokenized sentences.")
final class AnnotateCommand implements Runnable {
  /** The formats that hold all that a model adds. */
  private static final Set<Format> WHOLE =
      EnumSet.of(Format.CONLLU, Format.CONLLU_STRICT, Format.JSONL);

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

  private volatile boolean sawPredicate;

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
    Progress progress = new ConsoleProgress();
    try (Batches batches = new Batches(inputs, progress);
        SentenceWriter writer =
            outputOptions.writer(batches.format(), inputs, modelOptions.file())) {
      Losses losses = new Losses(writer.format());
      boolean lossy = !WHOLE.contains(writer.format());
      pipeline.stream(
          batches,
          batch -> {
            checkPredicates(batch);
            List<Sentence> annotated = pipeline.annotateBatch(batch);
            return new Result(annotated, writer.render(annotated));
          },
          result -> {
            if (lossy) {
              result.sentences.forEach(losses::add);
            }
            writer.write(result.rendered);
          });
      writer.commit();
      Optional.ofNullable(losses.message()).ifPresent(progress::note);
      if (givenPredicates && !sawPredicate) {
        progress.note(
            "--given-predicates: the input marks no predicates, so no roles were labelled");
      }
    }
  }

  private void checkPredicates(List<Sentence> batch) {
    if (givenPredicates
        && batch.stream().anyMatch(sentence -> !sentence.propositions().isEmpty())) {
      sawPredicate = true;
    }
  }

  private record Result(List<Sentence> sentences, SentenceWriter.Batch rendered) {}
}
