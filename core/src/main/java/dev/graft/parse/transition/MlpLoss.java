package dev.graft.parse.transition;

import dev.graft.learn.neural.Buffer;
import dev.graft.learn.neural.Gradients;
import dev.graft.learn.neural.Trainer;
import dev.graft.network.Noise;
import dev.graft.parse.Example;
import dev.graft.parse.Scheme;
import java.util.List;
import java.util.SplittableRandom;

/**
 * The negative log-likelihood of the oracle's actions under the {@link Mlp}, and its gradient.
 * Where unknown arcs leave several moves open, it is the likelihood of making any of them.
 */
public final class MlpLoss implements Trainer.Loss<Example> {
  private final Mlp mlp;
  private final Noise noise;
  private final MlpScorer scorer;
  private final ParseLoop loop;
  private final int units;

  private final Buffer dPrecomputed = new Buffer();
  private final Buffer dVectors = new Buffer();
  private double loss;

  public MlpLoss(Mlp mlp, Scheme scheme, Noise noise) {
    this.mlp = mlp;
    this.noise = noise;
    scorer = new MlpScorer(mlp, noise);
    loop = new ParseLoop(scheme, scorer);
    units = mlp.units();
  }

  @Override
  public double accumulate(List<Example> examples, Gradients gradients, SplittableRandom random) {
    scorer.random = random;
    scorer.prepare(examples.stream().map(Example::sentence).toList());
    int rows = scorer.context.rows();
    dPrecomputed.zeros(rows * mlp.slots().outputs());
    loss = 0;
    for (int s = 0; s < examples.size(); s++) {
      loop.parse(s, examples.get(s).size(), examples.get(s), step -> learn(step, gradients));
    }
    float[] dx = dVectors.zeros(rows * mlp.slots().inputs());
    mlp.slots().backward(rows, scorer.vectors, dPrecomputed.values(), dx, gradients);
    scorer.context.backward(dx, gradients);
    return loss;
  }

  private void learn(ParseLoop.Step step, Gradients gradients) {
    if (step.allowed == 0) {
      return;
    }

    float allowed = 0;
    for (int i = 0; i < Move.COUNT; i++) {
      allowed += (step.allowed >> i & 1) * step.moves[i];
    }
    loss -= Math.log(allowed);
    for (int i = 0; i < Move.COUNT; i++) {
      float target =
          allowed > 0
              ? (step.allowed >> i & 1) * step.moves[i] / allowed
              : i == step.move.ordinal() ? 1 : 0;
      step.moves[i] -= target;
    }
    scorer.hidden.backward(mlp.moves(), step.moves, gradients);
    if (step.move != Move.SHIFT && step.labelGiven) {
      loss -= Math.log(step.labels[step.label]);
      step.labels[step.label] -= 1;
      scorer.hidden.backward(mlp.labels(step.move), step.labels, gradients);
    }
    float[] dSum = scorer.hidden.gradient();
    noise.units().apply(scorer.dropoutSeed, dSum, dSum, units);
    scorer.words.spread(dSum, dPrecomputed.values());
    scorer.features.spread(dSum, gradients.of(mlp.features()));
  }
}
