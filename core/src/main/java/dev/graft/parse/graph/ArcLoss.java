package dev.graft.parse.graph;

import dev.graft.eval.Scorer;
import dev.graft.math.Kernels;
import dev.graft.math.Panels;
import dev.graft.neural.Buffer;
import dev.graft.neural.Dense;
import dev.graft.neural.Objective;
import dev.graft.neural.Vectors;
import dev.graft.parse.Example;
import dev.graft.text.Sentence;
import java.util.Arrays;
import java.util.List;

/** The negative log-likelihood of each known head under an {@link ArcHead}. */
final class ArcLoss implements Objective.Loss {
  private static final Kernels KERNELS = Kernels.get();

  private final ArcHead arcs;
  private final List<Example> examples;
  private final ArcHead.Scorer scorer;
  private final int units;
  private final int width;
  private final Buffer dHeads = new Buffer();
  private final Buffer dQueries = new Buffer();
  private final Buffer dDependents = new Buffer();
  private final Buffer dProducts = new Buffer();
  private final Buffer product = new Buffer();
  private final Panels panels = new Panels(KERNELS);

  ArcLoss(ArcHead arcs, List<Example> examples) {
    this.arcs = arcs;
    this.examples = examples;
    scorer = arcs.new Scorer();
    units = scorer.units;
    width = arcs.query().outputs();
  }

  @Override
  public double accumulate(Objective.Shard shard) {
    scorer.prepare(shard.vectors(), shard.dropout());
    int rows = shard.vectors().rows();
    dHeads.zeros(rows * units);
    float[] dq = dQueries.zeros(rows * width);
    double loss = 0;
    for (int s = 0; s < shard.examples().size(); s++) {
      loss += learn(shard.vectors(), s, examples.get(shard.examples().get(s)));
    }
    float[] dd = dDependents.zeros(rows * units);
    arcs.query().backward(rows, scorer.dependents.values(), dq, dd, shard.gradients());
    backward(arcs.asHead(), scorer.heads, dHeads.values(), scorer.mask, shard);
    backward(arcs.asDependent(), scorer.dependents, dd, scorer.mask + 1, shard);
    return loss;
  }

  private double learn(Vectors x, int sentence, Example example) {
    int size = example.size();
    if (size > GraphParser.MAX_WORDS
        || Arrays.stream(example.heads()).allMatch(head -> head == Sentence.NO_HEAD)) {
      return 0;
    }
    scorer.enter(sentence, 0, size);
    float[] d = dProducts.zeros(size * size);
    double loss = 0;
    for (int word = 1; word <= size; word++) {
      int gold = example.heads()[word - 1];
      if (gold != Sentence.NO_HEAD) {
        float[] gradient = scorer.heads(word);
        loss -= Math.log(gradient[gold]);
        gradient[gold] -= 1;
        System.arraycopy(gradient, 1, d, (word - 1) * size, size);
        int distances = x.row(sentence, word) * width + units;
        for (int head = 0; head <= size; head++) {
          dQueries.values()[distances + ArcHead.distance(word, head)] += gradient[head];
        }
      }
    }
    panels.fill(size, units, scorer.sentenceHeads.values(), 0, units, 1);
    scatter(x, sentence, size, false, dQueries.values(), width);
    panels.fill(size, units, scorer.sentenceQueries.values(), 0, width, 1);
    scatter(x, sentence, size, true, dHeads.values(), units);
    return loss;
  }

  /** Multiplies the scores' gradient, or its transpose, by the panels, into the words' rows. */
  private void scatter(
      Vectors x, int sentence, int size, boolean transpose, float[] to, int stride) {
    float[] rows = product.zeros(size * units);
    int rowStep = transpose ? 1 : size;
    KERNELS.multiply(size, dProducts.values(), 0, rowStep, size / rowStep, panels, rows, 0, units);
    for (int i = 0; i < size; i++) {
      System.arraycopy(rows, i * units, to, x.row(sentence, i + 1) * stride, units);
    }
  }

  private void backward(Dense layer, Buffer output, float[] dy, long mask, Objective.Shard shard) {
    int rows = shard.vectors().rows();
    shard.dropout().apply(mask, dy, rows * units);
    KERNELS.rectify(output.values(), 0, dy, 0, rows * units);
    layer.backward(rows, shard.vectors().values(), dy, shard.dVectors(), shard.gradients());
  }
}
