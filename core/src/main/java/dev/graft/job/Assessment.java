package dev.graft.job;

import dev.graft.adapt.CrossValidation;
import dev.graft.adapt.Gain;
import dev.graft.error.GraftException;
import dev.graft.eval.Bootstrap;
import dev.graft.eval.Counts;
import dev.graft.learn.Progress;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Scoring;
import dev.graft.pipeline.StageKind;
import dev.graft.pipeline.Unchecked;
import dev.graft.srl.SrlLearner;
import dev.graft.stage.Dataset;
import dev.graft.stage.Training;
import dev.graft.text.Sentence;
import dev.graft.text.Untokenized;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Tells whether a round of adaptation has anything to teach a model, and what it gained. */
record Assessment(Model model, Dataset data, Set<StageKind> stages, Training training) {
  /** The most words that the trial run learns from, which bounds the time that it adds. */
  private static final int TRIAL_WORDS = 10_000;

  private static final int TRIAL_FOLDS = 5;

  /** A model is hardly ever right about more words than this in a row. */
  private static final int AGREED_WORDS = 60;

  /** Adapts the model as the real run does, on other data. */
  interface Trial {
    Model fit(Dataset part, Set<StageKind> kinds, Training how);
  }

  void refuseOwnOutput() {
    List<Sentence> fresh =
        data.train().stream()
            .filter(each -> each.comment(Unchecked.COMMENT) == null && !model.memory().has(each))
            .toList();
    List<StageKind> labels = stages.stream().filter(kind -> kind != StageKind.TOKENIZE).toList();
    if (fresh.size() < data.train().size()
        || labels.isEmpty()
        || first(fresh, AGREED_WORDS).size() == fresh.size()) {
      return;
    }
    // Real annotation differs within a few sentences.
    for (List<Sentence> part : List.of(first(fresh, AGREED_WORDS), fresh)) {
      for (StageKind kind : labels) {
        for (Counts counts :
            new Scoring(kind).bySentence(model, kind.labelled(part), training.threads())) {
          if (counts.correct() < Math.max(counts.gold(), counts.system())) {
            return;
          }
        }
      }
    }
    throw new GraftException(
        "the model agrees with every label of the data, which looks like its own output; correct it first, or say with --checked that all of it was read");
  }

  void onDev(Model adapted) {
    note(adapted, stages, data.dev(), "the " + data.dev().size() + " sentences of --dev");
  }

  /** A trial run holds out a fifth of the sentences, so that the real one can learn from all. */
  void onTrial(Trial trial, boolean hadTeacher) {
    CrossValidation folds = new CrossValidation(data.train(), TRIAL_FOLDS, training.seed());
    List<Sentence> learnt = first(folds.training(TRIAL_FOLDS - 1), TRIAL_WORDS);
    List<Sentence> heldOut = first(folds.test(TRIAL_FOLDS - 1), TRIAL_WORDS / (TRIAL_FOLDS - 1));
    Set<StageKind> kinds = EnumSet.copyOf(stages);
    kinds.removeIf(kind -> kind.labelled(learnt).isEmpty() || heldOut.size() < Bootstrap.MIN_UNITS);
    Training quiet =
        training.with(Progress.NONE).with(training.settings().with(SrlLearner.FOLDS, 1));
    note(
        kinds.isEmpty()
            ? model
            : trial.fit(new Dataset(learnt, data.source(), List.of()), kinds, quiet),
        kinds,
        heldOut,
        "%d sentences held out of a trial run on %d others%s (the saved model learnt from all %d)"
            .formatted(
                heldOut.size(),
                learnt.size(),
                hadTeacher ? ", without the raw text" : "",
                data.train().size()));
  }

  private static List<Sentence> first(List<Sentence> sentences, int words) {
    int count = 0;
    for (int left = words; left > 0 && count < sentences.size(); count++) {
      left -= sentences.get(count).size();
    }
    return sentences.subList(0, count);
  }

  private void note(Model adapted, Set<StageKind> kinds, List<Sentence> heldOut, String basis) {
    List<Sentence> fresh = heldOut.stream().filter(each -> !adapted.memory().has(each)).toList();
    List<Gain> gains = Gain.of(model, adapted, kinds, fresh, training.threads());
    Progress progress = training.progress();
    if (fresh.size() < heldOut.size()) {
      progress.note(
          "left out of the scores: %d sentences that the model remembers"
              .formatted(heldOut.size() - fresh.size()));
    }
    progress.note(
        gains.isEmpty() && heldOut.stream().anyMatch(Untokenized::is)
            ? "sentence breaks are not scored before and after"
            : gains.isEmpty()
                ? "too few held-out sentences to score before and after"
                : "before and after, on " + basis + ":");
    gains.forEach(gain -> progress.note("  " + gain));
  }
}
