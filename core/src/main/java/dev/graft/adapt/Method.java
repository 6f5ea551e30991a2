package dev.graft.adapt;

import dev.graft.error.UsageException;
import dev.graft.learn.linear.Problem;
import dev.graft.learn.linear.Stack;
import dev.graft.pipeline.PipelineTrainer.Data;
import dev.graft.pipeline.StageKind;
import dev.graft.srl.RoleLabeller;
import dev.graft.srl.SrlLearner;
import dev.graft.stage.Stage;
import dev.graft.stage.Training;
import dev.graft.text.Sentence;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The ways to adapt a stage that Lim et al. (2014) describe, and Graft's default. */
public enum Method {
  /** Keeps the source model. */
  SOURCE_ONLY,
  /** Trains afresh on the target data. */
  TARGET_ONLY,
  /** Trains afresh on the data of both domains. */
  SOURCE_PLUS_TARGET,
  /** Trains on the target data, with the source model's predictions as features. */
  PRED,
  /** Interpolates the source model and a target-only one. */
  LIN_INT,
  /** Feature augmentation: trains afresh, with shared weights and each domain's own. */
  FEATURE_AUGMENTATION,
  /** Trains on the target data while staying near the source model. */
  PRIOR,
  /** The prior for text like the target's, and the unchanged source model for other text. */
  GATED;

  /** The method of a name that {@link #toString} gives, or of the paper's name for it. */
  public static Method named(String name) {
    String wanted =
        name.strip()
            .toLowerCase(Locale.ROOT)
            .replace("src", "source")
            .replace("tgt", "target")
            .replace("+", "-plus-");
    for (Method method : values()) {
      if (method.toString().equals(wanted)
          || (method == FEATURE_AUGMENTATION && wanted.equals("fa"))) {
        return method;
      }
    }
    throw new UsageException(
        "unknown method '" + name + "'; the methods are " + names(List.of(values())));
  }

  /** The methods that can adapt a stage, and differ on the target domain. */
  public static List<Method> of(StageKind kind) {
    return Arrays.stream(values())
        .filter(method -> method != GATED && method.appliesTo(kind))
        .toList();
  }

  public boolean appliesTo(StageKind kind) {
    return kind == StageKind.SRL
        || (this != PRED && this != LIN_INT && this != FEATURE_AUGMENTATION);
  }

  /** Whether it retrains on the source domain's data. */
  public boolean needsSource() {
    return this == SOURCE_PLUS_TARGET || this == FEATURE_AUGMENTATION;
  }

  boolean usesPrior() {
    return this == PRIOR || this == GATED;
  }

  /** Refuses a stage that the method does not apply to, and missing source data. */
  public void check(StageKind kind, List<Sentence> source) {
    if (!appliesTo(kind)) {
      throw new UsageException(
          "the method %s applies only to srl; for %s the methods are %s"
              .formatted(this, kind, names(of(kind))));
    }
    if (needsSource() && source.stream().noneMatch(kind.learner()::hasLabels)) {
      throw new UsageException(
          "the method %s retrains on the source domain, so it needs --source FILE, with %s for the %s stage"
              .formatted(this, kind.labels(), kind));
    }
  }

  /** Adapts one stage on sentences that all have labels for it. */
  public Stage fit(StageKind kind, Stage prior, Data data, Training training) {
    check(kind, data.source());
    List<Sentence> source = needsSource() || usesPrior() ? data.source() : List.of();
    if (this == SOURCE_ONLY) {
      return prior;
    }
    if (this == TARGET_ONLY) {
      return kind.learner().train(data.data(), data.dev(), training);
    }
    if (prior instanceof RoleLabeller labeller) {
      return new SrlLearner().adapt(labeller, source, data.data(), data.dev(), training, linear());
    }
    List<Sentence> both = Stream.concat(source.stream(), data.data().stream()).toList();
    return usesPrior()
        ? kind.learner().adapt(prior, both, data.dev(), training)
        : kind.learner().train(both, data.dev(), training);
  }

  private Function<Problem, Stack> linear() {
    return switch (this) {
      case SOURCE_PLUS_TARGET -> LinearMethods::sourcePlusTarget;
      case PRED -> LinearMethods::pred;
      case LIN_INT -> LinearMethods::interpolate;
      case FEATURE_AUGMENTATION -> LinearMethods::augment;
      default -> Problem::fromPrior;
    };
  }

  private static String names(List<Method> methods) {
    return methods.stream().map(Method::toString).collect(Collectors.joining(", "));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
