package dev.graft.parse.transition;

import dev.graft.neural.Buffer;
import dev.graft.neural.Dense;
import dev.graft.neural.Dropout;
import dev.graft.neural.Layer;
import dev.graft.neural.Matrix;
import dev.graft.neural.Matrix.Use;
import dev.graft.neural.Objective;
import dev.graft.neural.ReluLayer;
import dev.graft.neural.RowSum;
import dev.graft.neural.Vectors;
import dev.graft.parse.Example;
import dev.graft.parse.Scheme;
import dev.graft.store.SectionReader;
import java.util.List;
import java.util.SplittableRandom;

/**
 * The multi-layer perceptron: one layer of ReLU units over the vectors of a few words in the
 * configuration, and over its {@link StateFeatures}.
 *
 * <p>The first layer is never multiplied out for a configuration. Each word's share for each slot
 * that it may stand in is precomputed, and each feature has a row, so a step only sums rows.
 *
 * @param slots from a word's vector to its rows of the first layer, one for each slot
 * @param features the first layer's row for each state feature
 * @param moves the output layer for moves
 * @param left the output layer for the label of a left arc
 * @param right the same for a right arc
 */
public record TransitionHead(Matrix moves, Matrix left, Matrix right, Matrix features, Dense slots)
    implements Layer {
  public static TransitionHead random(int inputs, int units, int labels, SplittableRandom random) {
    Dense slots = Dense.random(inputs, StateFeatures.SLOTS * units, random);
    Matrix features = Matrix.random(Use.ROWS, StateFeatures.count(labels), units, 0.02, random);
    return new TransitionHead(
        Matrix.random(Use.CLASSES, Move.COUNT, units, 0.1, random),
        Matrix.random(Use.CLASSES, labels, units, 0.1, random),
        Matrix.random(Use.CLASSES, labels, units, 0.1, random),
        features,
        slots);
  }

  /** A copy with room for new labels, which start as their stand-ins. */
  TransitionHead grown(int[] standIns) {
    int labels = standIns.length;
    return new TransitionHead(
        moves.copy(),
        left.grown(labels, label -> standIns[label]),
        right.grown(labels, label -> standIns[label]),
        features.grown(StateFeatures.count(labels), row -> StateFeatures.relabelled(row, standIns)),
        slots.copy());
  }

  Matrix labels(Move arc) {
    return arc.left ? left : right;
  }

  int units() {
    return moves.columns();
  }

  @Override
  public List<Matrix> matrices() {
    return List.of(moves, left, right, features, slots.weights(), slots.bias());
  }

  static TransitionHead read(SectionReader in, int inputs, int labels) {
    Matrix moves = Matrix.read(in, Use.CLASSES, Move.COUNT);
    int units = moves.columns();
    TransitionHead head =
        new TransitionHead(
            moves,
            Matrix.read(in, Use.CLASSES, labels, units),
            Matrix.read(in, Use.CLASSES, labels, units),
            Matrix.read(in, Use.ROWS, StateFeatures.count(labels), units),
            Dense.read(in, inputs));
    in.require(head.slots.outputs() == StateFeatures.SLOTS * units, "the MLP lacks a slot");
    return head;
  }

  /** To make the oracle's moves, on examples that the transitions can build. */
  public Objective objective(Scheme scheme, List<Example> examples) {
    return new Objective(this, () -> new TransitionLoss(this, scheme, examples));
  }

  /** One thread's forward pass. */
  static final class Scorer implements Classifier.Scorer {
    private final TransitionHead head;
    final ReluLayer hidden;

    /** The precomputed rows of the words in the slots, and the rows of the state's features. */
    final RowSum words;

    final RowSum features;
    long mask;
    private final Buffer precomputed = new Buffer();
    private final Buffer moves = new Buffer();
    private final Buffer labels = new Buffer();
    private Vectors vectors = Vectors.NONE;
    private Dropout dropout = Dropout.NONE;

    Scorer(TransitionHead head) {
      this.head = head;
      hidden = new ReluLayer(head.units());
      words = new RowSum(head.units());
      features = new RowSum(head.units());
    }

    Scorer prepare(Vectors input, Dropout masks) {
      vectors = input;
      dropout = masks;
      head.slots.forward(vectors.rows(), vectors.values(), precomputed);
      return this;
    }

    @Override
    public void enter(int sentence, Configuration state) {
      words.clear();
      for (int slot = 0; slot < StateFeatures.SLOTS; slot++) {
        int word = StateFeatures.word(state, slot);
        if (word > 0) {
          words.add(vectors.row(sentence, word) * StateFeatures.SLOTS + slot);
        }
      }
      StateFeatures.extract(state, features);
      float[] sum = hidden.clear();
      words.addTo(precomputed.values(), sum);
      features.addTo(head.features, sum);
      mask = dropout.draw(sum, sum.length);
      hidden.activate();
    }

    @Override
    public float[] moves() {
      return hidden.scores(head.moves, moves);
    }

    @Override
    public float[] labels(Move arc) {
      return hidden.scores(head.labels(arc), labels);
    }
  }
}
