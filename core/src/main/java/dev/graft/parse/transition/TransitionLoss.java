package dev.graft.parse.transition;

import dev.graft.neural.Buffer;
import dev.graft.neural.Objective;
import dev.graft.neural.Vectors;
import dev.graft.parse.Example;
import dev.graft.parse.Scheme;
import java.util.List;

/**
 * The negative log-likelihood of the oracle's actions under a {@link TransitionHead}. Where unknown
 * arcs leave several moves open, it is the likelihood of making any of them.
 */
final class TransitionLoss implements Objective.Loss {
  private final TransitionHead head;
  private final List<Example> examples;
  private final TransitionHead.Scorer scorer;
  private final ParseLoop loop;
  private final Buffer dPrecomputed = new Buffer();
  private double loss;

  TransitionLoss(TransitionHead head, Scheme scheme, List<Example> examples) {
    this.head = head;
    this.examples = examples;
    scorer = new TransitionHead.Scorer(head);
    loop = new ParseLoop(scheme, scorer);
  }

  @Override
  public double accumulate(Objective.Shard shard) {
    Vectors x = shard.vectors();
    scorer.prepare(x, shard.dropout());
    float[] dy = dPrecomputed.zeros(x.rows() * head.slots().outputs());
    loss = 0;
    for (int s = 0; s < shard.examples().size(); s++) {
      Example example = examples.get(shard.examples().get(s));
      loop.parse(s, example.size(), example, step -> learn(step, shard));
    }
    head.slots().backward(x.rows(), x.values(), dy, shard.dVectors(), shard.gradients());
    return loss;
  }

  private void learn(ParseLoop.Step step, Objective.Shard shard) {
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
    scorer.hidden.backward(head.moves(), step.moves, shard.gradients());
    if (step.move != Move.SHIFT && step.labelGiven) {
      loss -= Math.log(step.labels[step.label]);
      step.labels[step.label] -= 1;
      scorer.hidden.backward(head.labels(step.move), step.labels, shard.gradients());
    }
    float[] dSum = scorer.hidden.gradient();
    shard.dropout().apply(scorer.mask, dSum, dSum.length);
    scorer.words.spread(dSum, dPrecomputed.values());
    scorer.features.spread(dSum, shard.gradients().of(head.features()));
  }
}
