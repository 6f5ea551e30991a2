package dev.graft.srl;

import dev.graft.error.UsageException;
import dev.graft.learn.Settings;
import dev.graft.learn.linear.Augmentation;
import dev.graft.learn.linear.Chain;
import dev.graft.learn.linear.LinearModel;
import dev.graft.learn.linear.Problem;
import dev.graft.learn.linear.Stack;
import dev.graft.stage.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.DoubleSupplier;

/**
 * The methods that the prior is compared with, for one linear model. Each has one setting, whose
 * default was chosen on the same data as the prior's, and which {@link Problem#tune} may move.
 */
final class LinearMethods {
  /** How often a target example is seen for each time that a source example is. */
  private static final int REPEATS = 3;

  private LinearMethods() {}

  static Stack fit(Method method, Problem problem, DoubleSupplier distance, Settings settings) {
    return switch (method) {
      case SOURCE_ONLY -> problem.prior();
      case TARGET_ONLY -> problem.fromScratch();
      case SOURCE_PLUS_TARGET -> sourcePlusTarget(problem);
      case PRED -> pred(problem);
      case LIN_INT -> interpolate(problem);
      case FEATURE_AUGMENTATION ->
          settings.getInt(SrlLearner.PUBLISHED) > 0
              ? new Stack(Augmentation.train(problem, problem.target(), 1), null)
              : augment(problem);
      case PRIOR, GATED -> problem.fromPrior(distance.getAsDouble());
    };
  }

  /** Trains afresh on both domains. The setting is how often the target is repeated. */
  private static Stack sourcePlusTarget(Problem problem) {
    Problem.Fit method =
        (part, repeats) -> {
          List<Chain> examples = new ArrayList<>(part.source());
          examples.addAll(repeat(part.target(), (int) repeats));
          return new Stack(trainAfresh(part, examples, 1), null);
        };
    return problem.tune(method, REPEATS, 1, 3 * REPEATS);
  }

  /** Feature augmentation. The setting is the variance of each domain's own weights. */
  private static Stack augment(Problem problem) {
    Problem.Fit method =
        (part, variance) ->
            new Stack(Augmentation.train(part, repeat(part.target(), REPEATS), variance), null);
    return problem.tune(method, 0.1, 0.3, 1);
  }

  /** PRED: trains on the target with the source model's labels as features. The setting is C. */
  private static Stack pred(Problem problem) {
    Stack guided = new Stack(LinearModel.EMPTY, sourceModel(problem));
    Problem.Fit method =
        (part, fit) -> {
          List<Chain> examples =
              part.target().stream().map(chain -> guided.prepare(chain, part.decoder())).toList();
          return new Stack(trainAfresh(part, examples, fit), guided.guide());
        };
    double fit = Math.min(1, Math.pow(amount(problem), 0.75));
    return problem.tune(method, fit, fit / 3, fit * 3);
  }

  /**
   * LIN-INT: mixes the scores of the source model and a target-only one, which for linear models is
   * to mix their weights. The setting is the target's share over the source's.
   */
  private static Stack interpolate(Problem problem) {
    LinearModel source = sourceModel(problem);
    Problem.Fit method =
        (part, odds) ->
            new Stack(
                source.interpolate(part.fromScratch().model(), (float) (odds / (1 + odds))), null);
    double odds = Math.min(1.5, amount(problem) / 1.5);
    return problem.tune(method, odds, odds < 1 ? Math.sqrt(3 * odds) : 0.5, 3);
  }

  /** The target's size, where 1 is enough to trust it. */
  private static double amount(Problem problem) {
    return (problem.target().size() + 1.0) / problem.schedule().enough();
  }

  private static LinearModel trainAfresh(Problem problem, List<Chain> examples, double fit) {
    return problem.train(LinearModel.EMPTY, problem.labels(), examples, problem.decoder(), fit);
  }

  private static List<Chain> repeat(List<Chain> examples, int times) {
    return Collections.nCopies(times, examples).stream().flatMap(List::stream).toList();
  }

  private static LinearModel sourceModel(Problem problem) {
    if (problem.prior().guide() != null) {
      throw new UsageException(
          "this method cannot start from a model that pred made; adapt the model that it came from");
    }
    return problem.prior().model();
  }
}
