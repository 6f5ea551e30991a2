package dev.graft.learn.linear;

import dev.graft.learn.Progress;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Minimises {@code lambda / 2 * |w - prior|^2} plus the mean loss by stochastic subgradient
 * descent: Algorithm 2 of Lim et al. (2014), and with an empty prior their Algorithm 1. The result
 * is the average of the second half of the steps.
 *
 * @param lambda the pull towards the prior; {@code 1 / (C * n)} for an SVM's C and n examples
 * @param epochs passes over the examples, so that the paper's T is {@code epochs * n / batch}
 * @param batch the examples in a step, the paper's k
 * @param threshold learnt differences from the prior that are smaller than this are dropped
 * @param newVariance how many times weaker the pull is on features that the prior lacks, whose
 *     zeros rest on no evidence
 */
public record Pegasos(
    double lambda, int epochs, int batch, float threshold, long seed, double newVariance) {
  /** With the same pull on every weight. */
  public Pegasos(double lambda, int epochs, int batch, float threshold, long seed) {
    this(lambda, epochs, batch, threshold, seed, 1);
  }

  /**
   * Trains on the calling thread.
   *
   * @param prior {@link LinearModel#EMPTY} for none; it stays unchanged
   * @param labels the number of labels, of which the prior's are the first
   * @param task the name under which epochs are reported
   */
  public <X> LinearModel train(
      LinearModel prior,
      int labels,
      List<X> examples,
      Loss<X> loss,
      Progress progress,
      String task) {
    LinearModel.checkLabels(labels);
    Iterate weights = new Iterate(prior, Math.max(labels, prior.labels()), newVariance);
    Update update = new Update();
    // By duality the optimum lies within this distance of the prior.
    double priorLoss = 0;
    for (X example : examples) {
      priorLoss += loss.value(example, weights);
    }
    if (priorLoss == 0) {
      return prior.plus(new Rows(weights.labels(), 0, 0), 0);
    }
    double radius = Math.sqrt(priorLoss / examples.size() / lambda);

    int[] order = IntStream.range(0, examples.size()).toArray();
    int size = Math.min(batch, order.length);
    long steps = (long) epochs * ((order.length + size - 1) / size);
    Random random = new Random(seed);
    long step = 0;
    for (int epoch = 1; epoch <= epochs; epoch++) {
      IntArrays.shuffle(order, random);
      for (int start = 0; start < order.length; start += size) {
        int end = Math.min(start + size, order.length);
        for (int i = start; i < end; i++) {
          loss.evaluate(examples.get(order[i]), weights, update);
        }
        if (++step > 1) {
          weights.shrink(1 - 1.0 / step);
        }
        // A short last batch counts for less, so that every example counts the same.
        weights.add(update, steps / (lambda * step * epochs * order.length));
        update.clear();
        if (weights.distance() > radius) {
          weights.shrink(radius / weights.distance());
        }
        if (2 * step > steps) {
          weights.accumulate();
        }
      }
      progress.step(task, epoch, epochs);
    }
    return prior.plus(weights.average(), threshold);
  }
}
