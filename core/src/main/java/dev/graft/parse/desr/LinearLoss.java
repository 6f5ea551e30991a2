package dev.graft.parse.desr;

import dev.graft.learn.linear.Cutoff;
import dev.graft.learn.linear.FeatureBuffer;
import dev.graft.learn.linear.Loss;
import dev.graft.learn.linear.Update;
import dev.graft.learn.linear.Weights;
import dev.graft.parse.Example;
import dev.graft.parse.Scheme;
import dev.graft.parse.transition.Move;
import dev.graft.parse.transition.ParseLoop;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The loss of the oracle's actions in one sentence under a {@link LinearClassifier}. Where unknown
 * arcs leave several moves open, any of them is right.
 */
final class LinearLoss implements Loss<Example> {
  private final LinearClassifier.Family family;
  private final Scheme scheme;
  private final LinearScorer scorer;
  private final ParseLoop loop;
  private final boolean[] right;
  private final Cutoff cutoff;
  private final FeatureBuffer admitted = new FeatureBuffer();
  private double loss;

  LinearLoss(LinearClassifier classifier, Scheme scheme, Cutoff cutoff) {
    this.cutoff = cutoff;
    this.scheme = scheme;
    family = classifier.family();
    scorer = new LinearScorer(classifier, LinearClassifier.classes(scheme));
    loop = new ParseLoop(scheme, scorer);
    right = new boolean[LinearClassifier.classes(scheme)];
  }

  @Override
  public double evaluate(Example example, Weights weights, Update update) {
    return run(example, weights, update);
  }

  /** This does not count towards the cutoff. */
  @Override
  public double value(Example example, Weights weights) {
    return run(example, weights, null);
  }

  private double run(Example example, Weights weights, @Nullable Update update) {
    scorer.weights = weights;
    scorer.prepare(List.of(example.sentence()));
    loss = 0;
    loop.parse(0, example.size(), example, step -> learn(step, update));
    return loss;
  }

  private void learn(ParseLoop.Step step, @Nullable Update update) {
    if (step.allowed == 0) {
      return;
    }
    int legal = step.state.legal();
    for (int i = 0; i < Move.COUNT; i++) {
      right[i] = (step.allowed >> i & 1) != 0;
      if ((legal >> i & 1) == 0) {
        scorer.moveSums[i] = Float.NEGATIVE_INFINITY;
      }
    }
    descend(scorer.moveFeatures, scorer.moveSums, Move.COUNT, update);
    if (step.move != Move.SHIFT && step.labelGiven) {
      for (int i = 0; i < scheme.size(); i++) {
        right[i] = i == step.label;
      }
      for (int label : scheme.forbidden(step.state.head(step.move))) {
        scorer.labelSums[label] = Float.NEGATIVE_INFINITY;
      }
      descend(scorer.labelFeatures, scorer.labelSums, scheme.size(), update);
    }
  }

  private void descend(
      FeatureBuffer features, float[] scores, int classes, @Nullable Update update) {
    double own = family.criterion.descend(scores, right, classes, family.unit);
    loss += own;
    if (own == 0 || update == null) {
      return;
    }
    cutoff.admit(features, admitted);
    for (int i = 0; i < classes; i++) {
      if (scores[i] != 0) {
        update.add(admitted, 0, admitted.size(), i, scores[i]);
      }
    }
  }
}
