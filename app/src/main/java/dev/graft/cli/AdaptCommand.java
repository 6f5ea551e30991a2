package dev.graft.cli;

import dev.graft.adapt.Adapter;
import dev.graft.adapt.Gain;
import dev.graft.adapt.Method;
import dev.graft.adapt.Prior;
import dev.graft.cli.options.LearningOptions;
import dev.graft.cli.options.ModelOptions;
import dev.graft.cli.options.StageOptions;
import dev.graft.cli.options.TrainingOptions;
import dev.graft.learn.Progress;
import dev.graft.pipeline.Batches;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.PipelineTrainer;
import dev.graft.pipeline.StageKind;
import dev.graft.pipeline.Unchecked;
import dev.graft.stage.Training;
import dev.graft.text.Sentence;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "adapt", description = "Adapt a model to annotation from a new domain.")
final class AdaptCommand implements Runnable {
  @Mixin private LearningOptions files = new LearningOptions();
  @Mixin private ModelOptions model = new ModelOptions();
  @Mixin private StageOptions stages = new StageOptions();
  @Mixin private TrainingOptions options = new TrainingOptions();

  @Option(
      names = "--source",
      paramLabel = "FILE",
      description = "The source domain's annotation, to mix in.")
  private @Nullable Path source;

  @Option(
      names = "--raw",
      paramLabel = "FILE",
      description = "Unlabelled text of the target domain, from which the tagger learns new words.")
  private List<Path> raw = new ArrayList<>();

  @Option(
      names = "--method",
      paramLabel = "METHOD",
      description =
          "gated (the prior, with the source model kept for other text), prior, source-only,"
              + " target-only, source-plus-target, pred, lin-int or feature-augmentation."
              + " Default: gated.")
  private String methodName = Method.GATED.toString();

  @Option(
      names = "--checked",
      description = "Learn also what is marked '# unchecked' and unchanged: all of it was read.")
  private boolean checked;

  @Option(
      names = "--no-score",
      description = "Skip the scores before and after, and the trial run that they need.")
  private boolean noScore;

  @Override
  public void run() {
    Training training = options.training();
    Set<StageKind> named = stages.named();
    Method method = Method.named(methodName);
    List<@Nullable Path> others = new ArrayList<>(raw);
    Collections.addAll(others, model.file(), source, options.frames(), options.terms());
    files.write(() -> adapt(model.load(), method, named, training), others.toArray(Path[]::new));
  }

  private Model adapt(Model prior, Method method, Set<StageKind> named, Training training) {
    List<Sentence> target =
        files.data().stream().map(s -> checked ? Unchecked.accept(s) : s).toList();
    PipelineTrainer.Data data = new PipelineTrainer.Data(target, files.side(source), files.dev());
    Set<StageKind> chosen = Adapter.choose(prior, method, data, named, training);
    Prior start = Prior.of(prior, target);
    if (!raw.isEmpty() && chosen.contains(StageKind.TAG)) {
      try (Batches text =
          new Batches(raw.stream().map(files::sideInput).toList(), training.progress())) {
        start = start.withRawText(text, training.progress());
      }
    } else if (!raw.isEmpty()) {
      training.progress().note("--raw serves only the tag stage, which is not being adapted");
    }
    Model adapted = Adapter.adapt(start, method, data, chosen, training);
    if (noScore) {
      return adapted;
    }
    List<Gain> gains;
    String basis;
    if (data.dev().isEmpty()) {
      Gain.Report trial = Gain.estimate(start, method, data, chosen, training);
      gains = trial.gains();
      basis =
          "%d sentences held out of a trial run on %d others (the saved model learnt from all %d)"
              .formatted(trial.heldOut(), trial.learnt(), target.size());
    } else {
      gains = Gain.of(prior, adapted, chosen, data.dev(), training.threads());
      basis = "the " + data.dev().size() + " sentences of --dev";
    }
    Progress progress = training.progress();
    progress.note(
        gains.isEmpty()
            ? "too few held-out sentences to score before and after"
            : "before and after, on " + basis + ":");
    for (Gain gain : gains) {
      progress.note(
          String.format(
              Locale.ROOT,
              "  %-12s %6.2f -> %6.2f (%+.2f)",
              gain.measure(),
              gain.before(),
              gain.after(),
              gain.after() - gain.before()));
    }
    return adapted;
  }
}
