package dev.graft.tag;

import dev.graft.learn.linear.Chain;
import dev.graft.learn.neural.Buffer;
import dev.graft.learn.neural.Gradients;
import dev.graft.learn.neural.Trainer;
import dev.graft.network.Noise;
import dev.graft.text.Sentence;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * The negative log-likelihood of each known class under a {@link ClassNetwork}, and its gradient.
 */
final class ClassNetworkLoss implements Trainer.Loss<ClassNetworkLoss.Example> {
  /** An untagged sentence, and each word's class or {@link Chain#UNKNOWN}. */
  record Example(Sentence sentence, int[] gold) {
    int size() {
      return gold.length;
    }
  }

  private final ClassNetwork network;
  private final WordClasses classes;
  private final ClassNetwork.Scorer scorer;
  private final float[] dParts;
  private final Buffer dSums = new Buffer();
  private final Buffer dStates = new Buffer();

  ClassNetworkLoss(ClassNetwork network, WordClasses classes, Noise noise) {
    this.network = network;
    this.classes = classes;
    scorer = new ClassNetwork.Scorer(network, classes, noise);
    dParts = new float[classes.parts()];
  }

  @Override
  public double accumulate(List<Example> examples, Gradients gradients, SplittableRandom random) {
    scorer.prepare(examples.stream().map(Example::sentence).toList(), random);
    int rows = scorer.context.rows();
    dSums.zeros(rows * network.hidden().outputs());
    double loss = 0;
    for (int s = 0; s < examples.size(); s++) {
      int[] gold = examples.get(s).gold;
      for (int id = 1; id <= gold.length; id++) {
        loss += gold[id - 1] == Chain.UNKNOWN ? 0 : learn(s, id, gold[id - 1], gradients);
      }
    }
    float[] dx = dStates.zeros(rows * network.hidden().inputs());
    network.hidden().backward(rows, scorer.states, dSums.values(), dx, gradients);
    scorer.context.backward(dx, gradients);
    return loss;
  }

  private double learn(int sentence, int id, int gold, Gradients gradients) {
    float[] gradient = scorer.probabilities(sentence, id);
    double loss = -Math.log(gradient[gold]);
    gradient[gold] -= 1;
    Arrays.fill(dParts, 0);
    for (int label = 0; label < classes.size(); label++) {
      for (int part : classes.partsOf(label)) {
        dParts[part] += gradient[label];
      }
    }
    scorer.hidden.backward(network.parts(), dParts, gradients);
    float[] dSum = scorer.hidden.gradient();
    System.arraycopy(
        dSum, 0, dSums.values(), scorer.context.row(sentence, id) * dSum.length, dSum.length);
    return loss;
  }
}
