package dev.graft.neural;

import dev.graft.math.Kernels;
import dev.graft.math.Softmax;
import dev.graft.store.SectionReader;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Classifies a word as seen from some others, its anchors. Its ReLU units get the sum of both
 * sides, which says what each is, and their product, which says whether they belong together.
 *
 * @param ends from a word's vector to two rows for each part that it may play: one to add and one
 *     to multiply, first as the word in question and then as each anchor
 * @param keys the units' input for each discrete feature, such as a distance
 */
public record PairHead(Dense ends, Matrix keys, Matrix classes) implements Layer {
  private static final Kernels KERNELS = Kernels.get();

  /** A score with a smaller gradient than this is not worth its update. */
  public static final float NEGLIGIBLE = 1e-4f;

  /** The sizes that a head's user fixes. */
  public record Shape(int anchors, int keys, int classes) {}

  public static PairHead random(int inputs, int units, Shape shape, SplittableRandom random) {
    return new PairHead(
        Dense.random(inputs, 2 * units * (1 + shape.anchors), random),
        Matrix.zeros(Matrix.Use.SPARSE, shape.keys, units),
        Matrix.random(Matrix.Use.CLASSES, shape.classes, units, 0.1, random));
  }

  public PairHead copy() {
    return new PairHead(ends.copy(), keys.copy(), classes.copy());
  }

  @Override
  public List<Matrix> matrices() {
    return Layer.matrices(List.of(ends), keys, classes);
  }

  public static PairHead read(SectionReader in, int inputs, Shape shape) {
    Dense ends = Dense.read(in, inputs);
    Matrix keys = Matrix.read(in, Matrix.Use.SPARSE, shape.keys);
    in.require(
        ends.outputs() == 2 * keys.columns() * (1 + shape.anchors), "a head's layers do not fit");
    return new PairHead(
        ends, keys, Matrix.read(in, Matrix.Use.CLASSES, shape.classes, keys.columns()));
  }

  /** One thread's forward pass. */
  public class Scorer {
    final int units = keys.columns();
    final ReluLayer hidden = new ReluLayer(units);
    final Buffer precomputed = new Buffer();

    /** The sum of the anchors' rows, and where those and the word's start. */
    final float[] query = new float[2 * units];

    final IntArrayList anchors = new IntArrayList();
    final IntArrayList anchorKeys = new IntArrayList();
    int word;
    int key;
    long mask;

    private final Buffer scores = new Buffer();
    private Vectors vectors = Vectors.NONE;
    private Dropout dropout = Dropout.NONE;
    private int sentence;

    public void prepare(Vectors input, Dropout masks) {
      vectors = input;
      dropout = masks;
      ends.forward(input.rows(), input.values(), precomputed);
    }

    /** Turns to some anchors in one of the prepared sentences. All words then share one mask. */
    public void anchor(int place, int... ids) {
      sentence = place;
      anchors.clear();
      anchorKeys.clear();
      Arrays.fill(query, 0);
      for (int i = 0; i < ids.length; i++) {
        anchors.add(start(ids[i]) + (1 + i) * query.length);
        KERNELS.add(precomputed.values(), anchors.getInt(i), query, 0, query.length);
      }
      mask = dropout.draw(query, 0);
    }

    /** Adds a feature of the anchors. */
    public void describe(int anchorKey) {
      anchorKeys.add(anchorKey);
      KERNELS.add(keys.packed, anchorKey * units, query, 0, units);
    }

    /** The classes' scores for a word with a feature; the caller may change the array. */
    public float[] scores(int id, int wordKey) {
      word = start(id);
      key = wordKey;
      float[] sum = hidden.clear();
      KERNELS.product(query, units, precomputed.values(), word + units, sum, 0, units);
      KERNELS.add(query, 0, sum, 0, units);
      KERNELS.add(precomputed.values(), word, sum, 0, units);
      KERNELS.add(keys.packed, key * units, sum, 0, units);
      dropout.apply(mask, sum, units);
      hidden.activate();
      return hidden.scores(classes, scores);
    }

    private int start(int id) {
      return vectors.row(sentence, id) * ends.outputs();
    }
  }

  /** One thread's way back as well. A subclass says what is right in a sentence. */
  public abstract class Loss extends Scorer implements Objective.Loss {
    private final Buffer dEnds = new Buffer();
    private final float[] product = new float[units];

    /** Scores the words of one of a shard's sentences, and returns its loss. */
    protected abstract double learn(int place, int example, Objective.Shard shard);

    @Override
    public final double accumulate(Objective.Shard shard) {
      Vectors x = shard.vectors();
      prepare(x, shard.dropout());
      float[] dy = dEnds.zeros(x.rows() * ends.outputs());
      double loss = 0;
      for (int place = 0; place < shard.examples().size(); place++) {
        loss += learn(place, shard.examples().get(place), shard);
      }
      ends.backward(x.rows(), x.values(), dy, shard.dVectors(), shard.gradients());
      return loss;
    }

    /** Learns a word's class by its negative log-likelihood, and returns that. */
    protected final double classify(int id, int wordKey, int right, Objective.Shard shard) {
      float[] gradient = scores(id, wordKey);
      Softmax.apply(gradient, classes.rows());
      double loss = -Math.log(gradient[right]);
      gradient[right] -= 1;
      if (gradient[right] < -NEGLIGIBLE) {
        backward(gradient, shard);
      }
      return loss;
    }

    /** Back-propagates the gradient of the last {@link #scores}. */
    protected final void backward(float[] dScores, Objective.Shard shard) {
      hidden.backward(classes, dScores, shard.gradients());
      float[] dSum = hidden.gradient();
      shard.dropout().apply(mask, dSum, units);
      float[] dy = dEnds.values();
      shard.gradients().addRow(keys, key, dSum, 0);
      anchorKeys.forEach((int row) -> shard.gradients().addRow(keys, row, dSum, 0));
      KERNELS.add(dSum, 0, dy, word, units);
      KERNELS.product(dSum, 0, query, units, product, 0, units);
      KERNELS.add(product, 0, dy, word + units, units);
      KERNELS.product(dSum, 0, precomputed.values(), word + units, product, 0, units);
      for (int i = 0; i < anchors.size(); i++) {
        KERNELS.add(dSum, 0, dy, anchors.getInt(i), units);
        KERNELS.add(product, 0, dy, anchors.getInt(i) + units, units);
      }
    }
  }
}
