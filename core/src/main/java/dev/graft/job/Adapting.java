package dev.graft.job;

import dev.graft.adapt.Adapter;
import dev.graft.adapt.Gain;
import dev.graft.adapt.Method;
import dev.graft.adapt.Prior;
import dev.graft.pipeline.Batches;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.PipelineTrainer.Data;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Training;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;

/** Adapts a model as {@code graft adapt} does. */
public final class Adapting {
  private final Method method;
  private final Data data;
  private final Set<StageKind> stages;
  private final Training training;
  private Prior prior;

  /** One run on these stages, or on all that apply if none is named. */
  public Adapting(Model model, Method method, Data data, Set<StageKind> named, Training training) {
    this.method = method;
    // The trial run and the scores go over these again.
    this.data =
        new Data(
            model.encode(data.data(), training.threads()),
            data.source(),
            model.encode(data.dev(), training.threads()));
    this.training = training;
    stages = Adapter.choose(model, method, data, named, training);
    prior = Prior.of(model, data.data());
  }

  /** Lets the tagger read unlabelled text, which is opened only if the tagger is to be adapted. */
  public void readRaw(Supplier<Batches> raw) {
    if (!stages.contains(StageKind.TAG)) {
      training.progress().note("--raw serves only the tag stage, which is not being adapted");
      return;
    }
    try (Batches text = raw.get()) {
      prior = prior.withRawText(text, training.progress());
    }
  }

  public Model run() {
    return Adapter.adapt(prior, method, data, stages, training);
  }

  /** Notes the scores before and after: on the dev data, or else those of a trial run. */
  public void report(Model adapted) {
    if (data.dev().isEmpty()) {
      Gain.Report trial = Gain.estimate(prior, method, data, stages, training);
      note(
          trial.gains(),
          "%d sentences held out of a trial run on %d others (the saved model learnt from all %d)"
              .formatted(trial.heldOut(), trial.learnt(), data.data().size()));
    } else {
      note(
          Gain.of(prior.model(), adapted, stages, data.dev(), training.threads()),
          "the " + data.dev().size() + " sentences of --dev");
    }
  }

  private void note(List<Gain> gains, String basis) {
    training
        .progress()
        .note(
            gains.isEmpty()
                ? "too few held-out sentences to score before and after"
                : "before and after, on " + basis + ":");
    gains.forEach(gain -> training.progress().note(line(gain)));
  }

  private static String line(Gain gain) {
    return String.format(
        Locale.ROOT,
        "  %-12s %6.2f -> %6.2f (%+.2f)",
        gain.measure(),
        gain.before(),
        gain.after(),
        gain.after() - gain.before());
  }
}
