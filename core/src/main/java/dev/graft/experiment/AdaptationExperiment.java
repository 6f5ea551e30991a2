package dev.graft.experiment;

import dev.graft.adapt.CrossValidation;
import dev.graft.error.GraftException;
import dev.graft.error.UsageException;
import dev.graft.job.Adapting;
import dev.graft.job.Learning;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Dataset;
import dev.graft.stage.Method;
import dev.graft.stage.Training;
import dev.graft.text.Proposition;
import dev.graft.text.Sentence;
import dev.graft.text.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The protocol of Lim et al. (2014): cross-validation on the target domain, where every method
 * learns from the same growing samples of the training folds. Sizes count predicates for {@code
 * srl} and sentences for {@code parse}.
 */
public final class AdaptationExperiment {
  /** The size that stands for all of the training folds. */
  public static final int ALL = Integer.MAX_VALUE;

  private final StageKind kind;
  private final Measures measures;
  private final List<Sentence> source;
  private final CrossValidation folds;
  private final int foldCount;
  private final int fullSize;
  private final Training training;
  private @Nullable Model sourceModel;

  /**
   * Sets up an experiment on the stage that {@code measures} scores.
   *
   * @param model the source model; if null, it is trained on {@code source} when first needed
   */
  public AdaptationExperiment(
      Measures measures,
      @Nullable Model model,
      List<Sentence> source,
      List<Sentence> target,
      int foldCount,
      Training training) {
    kind = measures.kind();
    if (foldCount < 2) {
      throw new UsageException("cross-validation needs at least 2 folds");
    }
    this.measures = measures;
    UnaryOperator<List<Sentence>> encoded =
        data -> model == null ? data : model.encode(data, training.threads());
    this.source = encoded.apply(labelled(source));
    this.foldCount = foldCount;
    this.training = training;
    List<Sentence> usable = labelled(target).stream().filter(s -> size(s) > 0).toList();
    folds = new CrossValidation(encoded.apply(usable), foldCount, training.seed());
    if (folds.distinct() < foldCount) {
      throw new GraftException(
          "%d folds need as many different target sentences with %s, and there are %d"
              .formatted(foldCount, kind.labels(), folds.distinct()));
    }
    if (model == null && this.source.isEmpty()) {
      throw new GraftException("the source data has no " + kind.labels());
    }
    fullSize = (int) (usable.stream().mapToLong(this::size).sum() * (foldCount - 1) / foldCount);
    sourceModel = model == null ? null : model.only(Set.of(kind));
  }

  /** The mean size of the training folds, under which {@link #ALL} is reported. */
  public int fullSize() {
    return fullSize;
  }

  /** A trial for each method, size and fold. A size that the data cannot fill counts as all. */
  public List<Trial> trials(List<Method> methods, List<Integer> sizes) {
    List<Trial> trials = new ArrayList<>();
    for (Method method : methods.stream().distinct().toList()) {
      kind.check(method, source);
      for (int size : sizes.stream().map(n -> Math.min(n, fullSize)).distinct().sorted().toList()) {
        for (int i = 0; i < foldCount && (size > 0 || method == Method.SOURCE_ONLY); i++) {
          int fold = i;
          trials.add(new Trial(method.toString(), size, fold + 1, () -> run(method, size, fold)));
        }
      }
    }
    return trials;
  }

  private List<Point> run(Method method, int size, int fold) {
    List<Sentence> pool = folds.training(fold);
    Dataset data =
        new Dataset(
            size == fullSize ? pool : sample(pool, size),
            method.needsSource() ? source : List.of(),
            List.of());
    // The source model has the frames already, and only target-only starts without it.
    Training quiet = training.inBackground();
    Training run = method == Method.TARGET_ONLY ? quiet : quiet.withFrames(null);
    Model adapted =
        method == Method.SOURCE_ONLY
            ? sourceModel()
            : new Adapting(sourceModel(), method, data, Set.of(kind), run).run();
    return measures.of(adapted, folds.test(fold)).entrySet().stream()
        .map(
            score -> new Point(method.toString(), size, fold + 1, score.getKey(), score.getValue()))
        .toList();
  }

  private synchronized Model sourceModel() {
    if (sourceModel == null) {
      sourceModel = Learning.train(source, List.of(), Set.of(kind), training);
    }
    return sourceModel;
  }

  /** The pool's first sentences; the last one loses the predicates that exceed the size. */
  private List<Sentence> sample(List<Sentence> pool, int size) {
    List<Sentence> sample = new ArrayList<>();
    for (int i = 0, left = size; i < pool.size() && left > 0; left -= size(pool.get(i++))) {
      Sentence sentence = pool.get(i);
      if (size(sentence) > left) {
        List<Proposition> first = sentence.propositions().subList(0, left);
        sentence = sentence.toBuilder().propositions(first).build();
      }
      sample.add(sentence);
    }
    return sample;
  }

  private int size(Sentence sentence) {
    return kind == StageKind.SRL ? sentence.propositions().size() : 1;
  }

  private List<Sentence> labelled(List<Sentence> sentences) {
    sentences.forEach(Trees::check);
    return kind.labelled(sentences);
  }
}
