package dev.graft.cli;

import dev.graft.cli.options.LearningOptions;
import dev.graft.cli.options.StageOptions;
import dev.graft.cli.options.TrainingOptions;
import dev.graft.job.Learning;
import dev.graft.pipeline.Bundled;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Profile;
import dev.graft.stage.Training;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "train",
    description = "Train a new model, with the stages that the data has labels for.",
    customSynopsis = "graft train [OPTIONS] -o MODEL [FILE...]",
    footer = {"%nExample:", "  graft train treebank.conllu --dev dev.conllu -o my.graft"})
final class TrainCommand implements Runnable {
  @Mixin private LearningOptions files = new LearningOptions();
  @Mixin private StageOptions stages = new StageOptions();
  @Mixin private TrainingOptions options = new TrainingOptions();

  @Option(
      names = "--profile",
      paramLabel = "NAME",
      description = "fast, accurate, desr or encoder. Default: fast.")
  private @Nullable String profile;

  @Option(
      names = "--encoder",
      paramLabel = "NAME",
      description =
          "A model on Hugging Face, such as FacebookAI/xlm-roberta-base, or its folder; implies --profile encoder. Default: all-MiniLM-L6-v2, for English.")
  private @Nullable Path encoder;

  @Option(
      names = "--trees-from",
      paramLabel = "MODEL",
      description = "The model that supplies tokens and trees for span files. Default: en.")
  private Path supplier = Path.of(Bundled.EN.toString());

  @Override
  public void run() {
    Training training =
        Learning.profiled(
            options.training(files.inputOptions()),
            profile == null ? null : Profile.named(profile),
            encoder);
    Set<StageKind> named = stages.named();
    files.write(
        () ->
            Learning.train(
                files.data(),
                files.dev(),
                () -> Bundled.orFile(supplier, training.progress()),
                named,
                training),
        supplier,
        options.frames(),
        options.terms());
  }
}
