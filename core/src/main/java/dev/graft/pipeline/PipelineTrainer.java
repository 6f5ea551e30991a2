package dev.graft.pipeline;

import dev.graft.error.GraftException;
import dev.graft.learn.Folds;
import dev.graft.learn.Progress;
import dev.graft.learn.Workers;
import dev.graft.stage.Annotator;
import dev.graft.stage.Dataset;
import dev.graft.stage.Learner;
import dev.graft.stage.Method;
import dev.graft.stage.Request;
import dev.graft.stage.Stage;
import dev.graft.stage.Training;
import dev.graft.text.Faults;
import dev.graft.text.LabelCounts;
import dev.graft.text.Marks;
import dev.graft.text.Sentence;
import dev.graft.text.Trees;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Trains or adapts stages in their order. Each learns from the input that it will get in use: what
 * the stages before it predict for sentences that they have not seen.
 */
public final class PipelineTrainer {
  /** From so many words on, half of them teach nearly as well as all, and two folds are enough. */
  private static final int PLENTY = 1_000_000;

  private PipelineTrainer() {}

  /**
   * The stages to fit: those asked for, which the data must have labels for, or if none is, those
   * of the candidates that it has labels for.
   */
  public static Set<StageKind> choose(
      Set<StageKind> asked, Set<StageKind> candidates, List<Sentence> data) {
    if (data.isEmpty()) {
      throw new GraftException("there are no sentences to learn from");
    }
    Set<StageKind> chosen = EnumSet.noneOf(StageKind.class);
    for (StageKind kind : asked.isEmpty() ? candidates : asked) {
      if (!kind.labelled(data).isEmpty()) {
        chosen.add(kind);
      } else if (!asked.isEmpty()) {
        throw new GraftException(
            "the data has no "
                + kind.labels()
                + " for the "
                + kind
                + " stage to learn from"
                + uncheckedHint(data));
      }
    }
    if (chosen.isEmpty()) {
      throw new GraftException(
          "the data has no labels for any of the stages " + candidates + uncheckedHint(data));
    }
    return chosen;
  }

  /**
   * A model of one domain with the chosen stages fitted by a method, and the others kept; its
   * ancestry is unchanged. Training from nothing is {@link Method#TARGET_ONLY}.
   */
  public static Model fit(
      Model start, Method method, Dataset gold, Set<StageKind> stages, Training asked) {
    Training training = asked.with(start.recipe());
    training.settings().check(StageKind.settings());
    if (stages.contains(StageKind.PARSE) || stages.contains(StageKind.SRL)) {
      List.of(gold.train(), gold.source(), gold.dev()).forEach(part -> part.forEach(Trees::check));
    }
    // With more labels than any scheme has, training would take hours.
    LabelCounts labels =
        new LabelCounts(
            stages.stream().flatMap(kind -> kind.labelSets().stream()).toList(), Faults.STOP);
    List.of(gold.train(), gold.source()).forEach(part -> part.forEach(labels::add));

    Model model = start;
    Dataset input = gold;
    JointTraining joint = null;
    // A stage tells how far the domain is from the input that it has had so far.
    List<Sentence> usual = List.of();
    for (StageKind kind : StageKind.values()) {
      noteUnchecked(kind, gold.train(), training.progress());
      Learner<Stage> learner = kind.learner();
      Stage prior = stages.contains(kind) && method.usesPrior() ? start.stage(kind) : null;
      Training tuned =
          prior == null
              ? training
              : learner.tuned(
                  prior, kind.labelled(usual.isEmpty() ? input.train() : usual), training);
      if (stages.contains(kind)) {
        Dataset own = input.map(kind::labelled);
        Stage stage = joint == null ? fit(start, kind, method, own, tuned) : joint.stage(kind, own);
        List<Sentence> all = Stream.concat(gold.source().stream(), gold.train().stream()).toList();
        model = model.with(kind, learner.finished(stage, prior, kind.labelled(all), training));
      }
      boolean feedsLater = stages.stream().anyMatch(later -> later.compareTo(kind) > 0);
      if (kind == StageKind.TOKENIZE) {
        input = encoded(model, gold, training.threads());
        if (feedsLater && JointTraining.suits(start)) {
          joint = new JointTraining(stages, input, training);
          input = joint.data;
        }
      } else if (feedsLater && model.stages().contains(kind)) {
        Pipeline pipeline = inner(model, kind, training.threads());
        boolean modest = prior != null && !learner.learnsByHeart(input.train());
        usual = modest ? inner(start, kind, training.threads()).annotate(input.train()) : List.of();
        List<Sentence> predicted =
            stages.contains(kind) && joint == null && !modest
                ? jackknife(start, model, kind, method, input, tuned)
                : pipeline.annotate(input.train());
        input =
            new Dataset(
                predicted, pipeline.annotate(input.source()), pipeline.annotate(input.dev()));
      }
    }
    return model;
  }

  /** The later stages learn from the normal form, which they will also meet. */
  private static Dataset encoded(Model model, Dataset gold, int threads) {
    return gold.map(
        part ->
            model.encode(
                part.stream().map(each -> Unchecked.respelt(each, model.normalised(each))).toList(),
                threads));
  }

  /** Runs one stage as later ones see it. */
  private static Pipeline inner(Model model, StageKind kind, int threads) {
    return new Pipeline(
        model.with(kind, ((Annotator) model.stage(kind)).inner()),
        Set.of(kind),
        Request.DEFAULT,
        threads);
  }

  private static Stage fit(
      Model start, StageKind kind, Method method, Dataset data, Training training) {
    return method == Method.TARGET_ONLY
        ? kind.learner().train(data.train(), data.dev(), training)
        : kind.learner().adapt(start.stage(kind), method, data, training);
  }

  /**
   * Each fold as annotated by a stage fitted on the others, or by the whole model's if it must be.
   */
  private static List<Sentence> jackknife(
      Model start, Model whole, StageKind kind, Method method, Dataset input, Training training) {
    long words = input.train().stream().mapToLong(Sentence::size).sum();
    int folds = words > PLENTY ? 2 : training.recipe().folds(kind.toString());
    String task = kind + " (folds)";
    training.progress().step(task, 0, folds);
    try (Workers workers = new Workers(training.threads())) {
      List<List<Sentence>> parts =
          workers.map(
              folds,
              fold -> {
                List<Sentence> own = Folds.inside(input.train(), fold, folds);
                Dataset others =
                    new Dataset(
                            Folds.outside(input.train(), fold, folds), input.source(), List.of())
                        .map(kind::labelled);
                Model fitted =
                    others.train().isEmpty() || own.isEmpty()
                        ? whole
                        : whole.with(kind, fit(start, kind, method, others, training.forFold()));
                return inner(fitted, kind, 1).annotate(own);
              });
      training.progress().step(task, folds, folds);
      return parts.stream().flatMap(List::stream).toList();
    }
  }

  private static void noteUnchecked(StageKind kind, List<Sentence> data, Progress progress) {
    long count =
        data.stream()
            .filter(kind.learner()::hasLabels)
            // Whoever marks only spans does not expect the model's own layers to be learnt.
            .filter(sentence -> sentence.comment(Marks.PARTIAL) == null)
            .filter(sentence -> Unchecked.stages(sentence).contains(kind))
            .count();
    if (count > 0) {
      progress.note(
          "%s: left out %d of %d sentences, whose %s are unchanged and marked '# unchecked'"
              .formatted(kind, count, data.size(), kind.labels()));
    }
  }

  private static String uncheckedHint(List<Sentence> data) {
    return data.stream().allMatch(sentence -> Unchecked.stages(sentence).isEmpty())
        ? ""
        : ": what a model wrote counts only once it is corrected, or its sentence's '# unchecked'"
            + " line is deleted; --checked says that all of it was read";
  }
}
