package dev.graft.cli.options;

import dev.graft.eval.Scorer;
import dev.graft.format.Annotation;
import dev.graft.format.Input;
import dev.graft.format.Source;
import dev.graft.job.Learning;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Training;
import dev.graft.text.Sentence;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What both experiments are told: the source, the stage to measure, and where the results go. */
public final class ExperimentOptions {
  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      description =
          "Folder for the table, CSV and plots; a run resumes from it. Default: experiment.")
  private Path folder = Path.of("experiment");

  @Option(
      names = {"--stage", "--stages"},
      paramLabel = "STAGE",
      description = "srl or parse. Default: srl if the target has predicates.")
  private @Nullable String stage;

  @Option(
      names = "--source",
      paramLabel = "FILE",
      description =
          "The source domain's annotation. Without -m, the source model is trained on it.")
  private @Nullable Path source;

  @Mixin private Overwrites overwrites = new Overwrites();
  @Mixin private ModelOptions modelOptions = new ModelOptions();
  @Mixin private ScorerOptions scorerOptions = new ScorerOptions();
  @Mixin private InputOptions inputOptions = new InputOptions();
  @Mixin private TrainingOptions trainingOptions = new TrainingOptions();

  /** The target's sentences, and the scorer for their format. */
  public record Target(Input input, List<Sentence> sentences, Scorer scorer) {}

  public Target target(Path file) {
    Input input = inputOptions.input(file);
    try (Source opened = input.decode()) {
      Scorer scorer = scorerOptions.scorer(opened.format());
      return new Target(input, grounded(Annotation.read(input, opened)), scorer);
    }
  }

  /** The sentences of an option's file, if it was given. */
  public List<Sentence> read(@Nullable Path file) {
    return file == null ? List.of() : grounded(Annotation.read(inputOptions.input(file)));
  }

  private List<Sentence> grounded(Annotation data) {
    return Learning.grounded(data, modelOptions::load, training());
  }

  public @Nullable Path source() {
    return source;
  }

  public ModelOptions model() {
    return modelOptions;
  }

  public InputOptions inputs() {
    return inputOptions;
  }

  public Training training() {
    return trainingOptions.training(inputOptions);
  }

  public Overwrites overwrites() {
    return overwrites;
  }

  public Path folder() {
    return folder;
  }

  /** The stage that was named, or else the last one that these sentences have labels for. */
  public StageKind stage(List<Sentence> target) {
    if (stage != null) {
      return StageKind.named(stage);
    }
    boolean roles = target.stream().anyMatch(sentence -> !sentence.propositions().isEmpty());
    return roles ? StageKind.SRL : StageKind.PARSE;
  }
}
