package dev.graft.cli;

import dev.graft.cli.options.LearningOptions;
import dev.graft.cli.options.ModelOptions;
import dev.graft.cli.options.StageOptions;
import dev.graft.cli.options.TrainingOptions;
import dev.graft.error.UsageException;
import dev.graft.format.Annotation;
import dev.graft.job.Distilling;
import dev.graft.job.Feed;
import dev.graft.job.Learning;
import dev.graft.pipeline.Batches;
import dev.graft.pipeline.Model;
import dev.graft.stage.Profile;
import dev.graft.stage.Training;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "distill",
    description = "Train a fast model on a slower one's annotation of raw text.",
    customSynopsis = "graft distill [OPTIONS] -m TEACHER -o MODEL [FILE...]",
    footer = {
      "%nExample:",
      "  graft distill pool.txt -m large.graft --gold corrected.conllu -o fast.graft"
    })
final class DistillCommand implements Runnable {
  @Mixin private LearningOptions files = new LearningOptions();
  @Mixin private ModelOptions model = new ModelOptions();
  @Mixin private StageOptions stages = new StageOptions();
  @Mixin private TrainingOptions options = new TrainingOptions();

  @Option(
      names = "--gold",
      paramLabel = "FILE",
      description = "Annotated sentences to learn from as well.")
  private List<Path> gold = new ArrayList<>();

  @Option(
      names = "--words",
      paramLabel = "N",
      description = "The most words of the text to use. Default: " + Distilling.DEFAULT_WORDS + ".")
  private long words = Distilling.DEFAULT_WORDS;

  @Option(
      names = "--variants",
      paramLabel = "N",
      description = "Add N variants of each sentence, made by swapping phrases. Default: 0.")
  private int variants;

  @Option(
      names = "--fresh",
      description =
          "Start from nothing. Default: from en, if the teacher comes from a bundled model.")
  private boolean fresh;

  @Option(
      names = "--profile",
      paramLabel = "NAME",
      description = "The student's profile. Any but fast starts from nothing. Default: fast.")
  private String profile = Profile.FAST.toString();

  @Override
  public void run() {
    if (model.file() == null) {
      throw new UsageException(
          "distill needs a teacher: give -m en-large, -m en-xl, or a model file");
    }
    if (words < 1) {
      throw new UsageException("--words must be at least 1");
    }
    Training training = options.training(files.inputOptions());
    List<@Nullable Path> others = new ArrayList<>(gold);
    Collections.addAll(others, model.file(), options.frames(), options.terms());
    files.write(() -> distill(training), others.toArray(Path[]::new));
  }

  private Model distill(Training training) {
    Model teacher = model.load();
    Distilling job = new Distilling(teacher, stages.named(), Profile.named(profile), training);
    try (Feed text = Feed.of(new Batches(files.inputs(), training.progress()))) {
      return job.run(
          text,
          words,
          variants,
          Learning.grounded(
              files.besideText(gold), Annotation.NONE, files.devBesideText(), teacher, training),
          fresh);
    }
  }
}
