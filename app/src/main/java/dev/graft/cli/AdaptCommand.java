package dev.graft.cli;

import dev.graft.cli.options.LearningOptions;
import dev.graft.cli.options.ModelOptions;
import dev.graft.cli.options.StageOptions;
import dev.graft.cli.options.TrainingOptions;
import dev.graft.format.Annotation;
import dev.graft.format.Input;
import dev.graft.job.Adapting;
import dev.graft.job.Feed;
import dev.graft.job.Learning;
import dev.graft.pipeline.Batches;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Dataset;
import dev.graft.stage.Method;
import dev.graft.stage.Training;
import dev.graft.stage.UserRules;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "adapt",
    description = "Adapt a model to annotation from a new domain.",
    customSynopsis = "graft adapt [OPTIONS] -o MODEL [FILE...]",
    footer = {
      "%nExamples:",
      "  graft adapt batch1.conllu batch2.conllu -o my.graft",
      "  graft adapt legal.conllu -m italian.graft -o legal.graft"
    })
final class AdaptCommand implements Runnable {
  @Mixin private LearningOptions files = new LearningOptions();
  @Mixin private ModelOptions model = new ModelOptions();
  @Mixin private StageOptions stages = new StageOptions();
  @Mixin private TrainingOptions options = new TrainingOptions();

  @Option(
      names = "--source",
      paramLabel = "FILE",
      description = "The annotation that -m was trained on, to mix in.")
  private @Nullable Path source;

  @Option(
      names = "--raw",
      paramLabel = "FILE",
      description =
          "Unlabelled text of the domain. en learns from en-large's annotation of it, even with no FILE; any other model's tagger learns its words. Every tokenizer learns its abbreviations.")
  private List<Path> raw = new ArrayList<>();

  @Option(
      names = "--rules",
      paramLabel = "FILE",
      description =
          "Abbreviations, terms that stay one token, and words that are never predicates. It needs no FILE.")
  private @Nullable Path rules;

  @Option(
      names = "--method",
      paramLabel = "METHOD",
      description =
          "gated (the prior, with the source model kept for other text), prior, source-only,"
              + " target-only, source-plus-target, pred, lin-int or feature-augmentation."
              + " Default: gated.")
  private String methodName = Method.GATED.toString();

  @Option(
      names = "--no-score",
      description = "Skip the scores before and after, and the trial run that they need.")
  private boolean noScore;

  @Override
  public void run() {
    Training training = options.training(files.inputOptions());
    Set<StageKind> named = stages.named();
    Method method = Method.named(methodName);
    List<Input> texts =
        raw.stream().flatMap(path -> files.inputOptions().sideInputs(path).stream()).toList();
    List<@Nullable Path> others = new ArrayList<>();
    texts.forEach(text -> others.add(text.path()));
    Collections.addAll(others, model.file(), source, rules, options.frames(), options.terms());
    List<Runnable> afterSaving = new ArrayList<>();
    files.write(
        () -> {
          UserRules laid = rules == null ? UserRules.NONE : UserRules.read(files.sideInput(rules));
          List<Annotation> given =
              List.of(
                  raw.isEmpty() && rules == null ? files.data() : files.dataIfAny(),
                  files.side(source),
                  files.dev());
          Model start = model.loadBest(training.progress());
          Dataset data =
              Learning.grounded(given.get(0), given.get(1), given.get(2), start, training);
          Supplier<Feed> text = () -> Feed.of(new Batches(texts, training.progress()));
          Adapting.Outcome outcome =
              Adapting.whole(
                  start,
                  method,
                  data,
                  raw.isEmpty() ? null : text,
                  laid,
                  named,
                  files.isChecked(),
                  training);
          afterSaving.add(outcome.report());
          return outcome.model();
        },
        others.toArray(Path[]::new));
    if (!noScore) {
      afterSaving.forEach(Runnable::run);
    }
  }
}
