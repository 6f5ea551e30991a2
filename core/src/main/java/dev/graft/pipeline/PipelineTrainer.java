package dev.graft.pipeline;

import dev.graft.encode.Encoders;
import dev.graft.error.GraftException;
import dev.graft.learn.Progress;
import dev.graft.learn.Workers;
import dev.graft.stage.Annotator;
import dev.graft.stage.Profile;
import dev.graft.stage.Request;
import dev.graft.stage.Stage;
import dev.graft.stage.Training;
import dev.graft.text.Faults;
import dev.graft.text.LabelCounts;
import dev.graft.text.Sentence;
import dev.graft.text.Trees;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * Trains or adapts stages in their order. Each learns from the input that it will get in use: what
 * the stages before it predict for sentences that they have not seen.
 */
public final class PipelineTrainer {
  /**
   * Makes one stage from sentences that all have labels for it; only {@code data} is never empty.
   */
  public interface Fit {
    Stage fit(StageKind kind, Data data, Training training);
  }

  /**
   * What a run learns from.
   *
   * @param source the source domain's data, which some methods of adaptation use
   */
  public record Data(List<Sentence> data, List<Sentence> source, List<Sentence> dev) {
    private Data encoded(Model model, int threads) {
      return new Data(
          model.encode(data, threads), model.encode(source, threads), model.encode(dev, threads));
    }

    private Data labelledFor(StageKind kind) {
      return new Data(labelled(kind, data), labelled(kind, source), labelled(kind, dev));
    }
  }

  private PipelineTrainer() {}

  /**
   * Trains a model from nothing.
   *
   * @param stages those to train; if empty, all that the data has labels for
   */
  public static Model train(
      List<Sentence> data, List<Sentence> dev, Set<StageKind> stages, Training training) {
    Set<StageKind> chosen = choose(stages, EnumSet.allOf(StageKind.class), data);
    Fit fit = (kind, part, run) -> kind.learner().train(part.data, part.dev, run);
    Model start =
        training.profile() == Profile.ENCODER
            ? Model.EMPTY.with(Encoding.of(Encoders.open(training.encoder())))
            : Model.EMPTY;
    return fit(start, new Data(data, List.of(), dev), chosen, fit, training)
        .trainedOn(data)
        .after(
            Provenance.of("train", chosen, training).withData("data", data).withData("dev", dev));
  }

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
      if (!labelled(kind, data).isEmpty()) {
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

  /** A model with the chosen stages fitted anew and the others kept; its ancestry is unchanged. */
  public static Model fit(Model start, Data gold, Set<StageKind> stages, Fit fit, Training asked) {
    Training training = start.encoding() == null ? asked : asked.with(Profile.ENCODER);
    training.settings().check(StageKind.settings());
    if (stages.contains(StageKind.PARSE) || stages.contains(StageKind.SRL)) {
      List.of(gold.data, gold.source, gold.dev).forEach(part -> part.forEach(Trees::check));
    }
    checkLabels(gold, stages);
    Model model = start;
    Data input = gold.encoded(start, training.threads());
    for (StageKind kind : StageKind.values()) {
      noteUnchecked(kind, gold.data, training.progress());
      if (stages.contains(kind)) {
        model = model.with(kind, fit.fit(kind, input.labelledFor(kind), training));
      }
      boolean feedsLater = stages.stream().anyMatch(later -> later.compareTo(kind) > 0);
      if (feedsLater && model.stages().contains(kind) && model.stage(kind) instanceof Annotator) {
        Pipeline pipeline = new Pipeline(model, Set.of(kind), Request.DEFAULT, training.threads());
        List<Sentence> predicted =
            stages.contains(kind)
                ? heldOut(model, kind, input, fit, training)
                : pipeline.annotate(input.data);
        input = new Data(predicted, pipeline.annotate(input.source), pipeline.annotate(input.dev));
      }
    }
    return model;
  }

  /** Refuses more labels than any scheme has, on which training would take hours. */
  private static void checkLabels(Data gold, Set<StageKind> stages) {
    List<LabelCounts.Kind> kinds = new ArrayList<>();
    for (StageKind stage : stages) {
      kinds.addAll(
          switch (stage) {
            case TOKENIZE -> List.of();
            case TAG ->
                List.of(LabelCounts.Kind.UPOS, LabelCounts.Kind.XPOS, LabelCounts.Kind.FEATS);
            case PARSE -> List.of(LabelCounts.Kind.DEPREL);
            case SRL -> List.of(LabelCounts.Kind.ROLE);
          });
    }
    LabelCounts labels = new LabelCounts(kinds, Faults.STOP);
    gold.data.forEach(labels::add);
    gold.source.forEach(labels::add);
  }

  /**
   * Jackknifing: each fold as annotated by a stage fitted on the others. Folds are runs of
   * sentences, so that a document's words are as new to that stage as a new text's will be.
   */
  private static List<Sentence> heldOut(
      Model model, StageKind kind, Data input, Fit fit, Training training) {
    List<Sentence> data = input.data;
    // A network costs many times what a linear tagger does.
    int folds = kind == StageKind.PARSE || model.encoding() != null ? 2 : 4;
    String task = kind + " (folds)";
    training.progress().step(task, 0, folds);
    try (Workers workers = new Workers(training.threads())) {
      List<List<Sentence>> parts =
          workers.map(
              folds,
              fold -> {
                int from = (int) ((long) fold * data.size() / folds);
                int to = (int) ((fold + 1L) * data.size() / folds);
                List<Sentence> rest = new ArrayList<>(data.subList(0, from));
                rest.addAll(data.subList(to, data.size()));
                Data others = new Data(rest, input.source, List.of()).labelledFor(kind);
                Model fitted =
                    others.data.isEmpty() || from == to
                        ? model
                        : model.with(kind, fit.fit(kind, others, training.forFold()));
                return new Pipeline(fitted, Set.of(kind), Request.DEFAULT, 1)
                    .annotate(data.subList(from, to));
              });
      training.progress().step(task, folds, folds);
      return parts.stream().flatMap(List::stream).toList();
    }
  }

  /** The sentences that a stage can learn from. */
  public static List<Sentence> labelled(StageKind kind, List<Sentence> sentences) {
    return sentences.stream()
        .filter(kind.learner()::hasLabels)
        .filter(sentence -> !Unchecked.stages(sentence).contains(kind))
        .toList();
  }

  private static void noteUnchecked(StageKind kind, List<Sentence> data, Progress progress) {
    long count =
        data.stream()
            .filter(kind.learner()::hasLabels)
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
