package dev.graft.parse.graph;

import dev.graft.math.Softmax;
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
import dev.graft.text.Sentence;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Labels an arc with a small MLP over its two ends.
 *
 * @param ends from a word's vector to its two rows of the first layer, as a dependent and as a head
 * @param distances the first layer's row for each {@link ArcHead#distance}
 */
public record RelationHead(Dense ends, Matrix distances, Matrix labels) implements Layer {
  public static RelationHead random(int inputs, int units, int labels, SplittableRandom random) {
    return new RelationHead(
        Dense.random(inputs, 2 * units, random),
        Matrix.zeros(Use.ROWS, ArcHead.DISTANCES, units),
        Matrix.random(Use.CLASSES, labels, units, 0.1, random));
  }

  /** A copy with room for new labels, which start as their stand-ins. */
  RelationHead grown(int[] standIns) {
    return new RelationHead(
        ends.copy(), distances.copy(), labels.grown(standIns.length, label -> standIns[label]));
  }

  @Override
  public List<Matrix> matrices() {
    return Layer.matrices(List.of(ends), distances, labels);
  }

  static RelationHead read(SectionReader in, int inputs, int labels) {
    Dense ends = Dense.read(in, inputs);
    Matrix distances = Matrix.read(in, Use.ROWS, ArcHead.DISTANCES);
    in.require(ends.outputs() == 2 * distances.columns(), "the labeller's layers do not fit");
    return new RelationHead(
        ends, distances, Matrix.read(in, Use.CLASSES, labels, distances.columns()));
  }

  /** To find the relation of each known arc, by its negative log-likelihood. */
  public Objective objective(Scheme scheme, List<Example> examples) {
    return new Objective(this, () -> new Loss(scheme, examples));
  }

  /** One thread's forward pass. */
  class Labeller {
    final Scheme scheme;
    final ReluLayer hidden = new ReluLayer(labels.columns());
    final RowSum words = new RowSum(labels.columns());
    final RowSum distance = new RowSum(labels.columns());
    long mask;
    private final Buffer precomputed = new Buffer();
    private final Buffer scores = new Buffer();
    private Vectors vectors = Vectors.NONE;
    private Dropout dropout = Dropout.NONE;

    Labeller(Scheme scheme) {
      this.scheme = scheme;
    }

    void prepare(Vectors input, Dropout masks) {
      vectors = input;
      dropout = masks;
      ends.forward(input.rows(), input.values(), precomputed);
    }

    /** The probability of each label for an arc; the caller may change the array. */
    float[] labels(int sentence, int word, int head) {
      words.clear();
      words.add(2 * vectors.row(sentence, word));
      if (head > 0) {
        words.add(2 * vectors.row(sentence, head) + 1);
      }
      distance.clear();
      distance.add(ArcHead.distance(word, head));
      float[] sum = hidden.clear();
      words.addTo(precomputed.values(), sum);
      distance.addTo(distances, sum);
      mask = dropout.draw(sum, sum.length);
      hidden.activate();
      float[] probabilities = hidden.scores(labels, scores);
      scheme.forbid(head, probabilities);
      Softmax.apply(probabilities, scheme.size());
      return probabilities;
    }
  }

  private final class Loss extends Labeller implements Objective.Loss {
    private final List<Example> examples;
    private final Buffer dEnds = new Buffer();

    Loss(Scheme scheme, List<Example> examples) {
      super(scheme);
      this.examples = examples;
    }

    @Override
    public double accumulate(Objective.Shard shard) {
      Vectors x = shard.vectors();
      prepare(x, shard.dropout());
      float[] dy = dEnds.zeros(x.rows() * ends.outputs());
      double loss = 0;
      for (int s = 0; s < shard.examples().size(); s++) {
        Example example = examples.get(shard.examples().get(s));
        for (int word = 1; word <= example.size(); word++) {
          int head = example.heads()[word - 1];
          int gold = example.labels()[word - 1];
          if (head != Sentence.NO_HEAD && gold >= 0 && scheme.permits(head, gold)) {
            float[] gradient = labels(s, word, head);
            loss -= Math.log(gradient[gold]);
            gradient[gold] -= 1;
            hidden.backward(labels, gradient, shard.gradients());
            float[] dSum = hidden.gradient();
            shard.dropout().apply(mask, dSum, dSum.length);
            words.spread(dSum, dy);
            distance.spread(dSum, shard.gradients().of(distances));
          }
        }
      }
      ends.backward(x.rows(), x.values(), dy, shard.dVectors(), shard.gradients());
      return loss;
    }
  }
}
