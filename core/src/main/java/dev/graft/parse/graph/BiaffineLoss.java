package dev.graft.parse.graph;

import dev.graft.learn.neural.Buffer;
import dev.graft.learn.neural.Dense;
import dev.graft.learn.neural.Gradients;
import dev.graft.learn.neural.Trainer;
import dev.graft.math.Kernels;
import dev.graft.math.Panels;
import dev.graft.network.Noise;
import dev.graft.parse.Example;
import dev.graft.parse.Scheme;
import dev.graft.text.Sentence;
import java.util.List;
import java.util.SplittableRandom;

/** The negative log-likelihood of each known head and label, and its gradient. */
public final class BiaffineLoss implements Trainer.Loss<Example> {
  private static final Kernels KERNELS = Kernels.get();

  private final Biaffine network;
  private final Scheme scheme;
  private final Noise noise;
  private final BiaffineScorer scorer;
  private final int units;
  private final int width;
  private final Buffer dHeads = new Buffer();
  private final Buffer dQueries = new Buffer();
  private final Buffer dDependents = new Buffer();
  private final Buffer dEnds = new Buffer();
  private final Buffer dVectors = new Buffer();
  private final Buffer dProducts = new Buffer();
  private final Buffer product = new Buffer();
  private final Panels panels = new Panels(KERNELS);

  public BiaffineLoss(Biaffine network, Scheme scheme, Noise noise) {
    this.network = network;
    this.scheme = scheme;
    this.noise = noise;
    scorer = new BiaffineScorer(network, scheme, noise);
    units = network.asHead().outputs();
    width = network.query().outputs();
  }

  @Override
  public double accumulate(List<Example> examples, Gradients gradients, SplittableRandom random) {
    scorer.random = random;
    scorer.prepare(examples.stream().map(Example::sentence).toList());
    int rows = scorer.context.rows();
    dHeads.zeros(rows * units);
    dQueries.zeros(rows * width);
    dEnds.zeros(rows * network.ends().outputs());
    double loss = 0;
    for (int s = 0; s < examples.size(); s++) {
      scorer.enter(s, examples.get(s).size());
      loss += learnHeads(s, examples.get(s)) + learnLabels(examples.get(s), gradients);
    }
    float[] dx = dVectors.zeros(rows * network.context().outputs());
    network
        .query()
        .backward(
            rows,
            scorer.dependents.values(),
            dQueries.values(),
            dDependents.zeros(rows * units),
            gradients);
    backward(network.asHead(), scorer.heads, dHeads, scorer.arcSeed, gradients);
    backward(network.asDependent(), scorer.dependents, dDependents, scorer.arcSeed + 1, gradients);
    network.ends().backward(rows, scorer.vectors, dEnds.values(), dx, gradients);
    scorer.context.backward(dx, gradients);
    return loss;
  }

  private double learnHeads(int sentence, Example example) {
    int size = example.size();
    float[] d = dProducts.zeros(size * size);
    double loss = 0;
    for (int word = 1; word <= size; word++) {
      int gold = example.heads()[word - 1];
      if (gold != Sentence.NO_HEAD) {
        float[] gradient = scorer.heads(word);
        loss -= Math.log(gradient[gold]);
        gradient[gold] -= 1;
        System.arraycopy(gradient, 1, d, (word - 1) * size, size);
        int distances = scorer.context.row(sentence, word) * width + units;
        for (int head = 0; head <= size; head++) {
          dQueries.values()[distances + Biaffine.distance(word, head)] += gradient[head];
        }
      }
    }
    panels.fill(size, units, scorer.sentenceHeads.values(), 0, units, 1);
    scatter(sentence, size, size, 1, dQueries.values(), width);
    panels.fill(size, units, scorer.sentenceQueries.values(), 0, width, 1);
    scatter(sentence, size, 1, size, dHeads.values(), units);
    return loss;
  }

  /** Multiplies the scores' gradient, or its transpose, by the panels, into the words' rows. */
  private void scatter(
      int sentence, int size, int rowStep, int columnStep, float[] to, int stride) {
    float[] rows = product.zeros(size * units);
    KERNELS.multiply(size, dProducts.values(), 0, rowStep, columnStep, panels, rows, 0, units);
    for (int i = 0; i < size; i++) {
      System.arraycopy(rows, i * units, to, scorer.context.row(sentence, i + 1) * stride, units);
    }
  }

  private double learnLabels(Example example, Gradients gradients) {
    double loss = 0;
    for (int word = 1; word <= example.size(); word++) {
      int head = example.heads()[word - 1];
      int gold = example.labels()[word - 1];
      if (head != Sentence.NO_HEAD && gold >= 0 && scheme.permits(head, gold)) {
        float[] gradient = scorer.labels(word, head);
        loss -= Math.log(gradient[gold]);
        gradient[gold] -= 1;
        scorer.hidden.backward(network.labels(), gradient, gradients);
        float[] dSum = scorer.hidden.gradient();
        noise.units().apply(scorer.labelSeed, dSum, dSum, dSum.length);
        scorer.ends.spread(dSum, dEnds.values());
        scorer.distance.spread(dSum, gradients.of(network.distances()));
      }
    }
    return loss;
  }

  private void backward(
      Dense layer, Buffer output, Buffer dOutput, long seed, Gradients gradients) {
    int rows = scorer.context.rows();
    float[] dy = dOutput.values();
    noise.units().apply(seed, dy, dy, rows * units);
    KERNELS.rectify(output.values(), 0, dy, 0, rows * units);
    layer.backward(rows, scorer.vectors, dy, dVectors.values(), gradients);
  }
}
