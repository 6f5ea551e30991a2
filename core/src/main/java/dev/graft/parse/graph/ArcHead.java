package dev.graft.parse.graph;

import dev.graft.math.Kernels;
import dev.graft.math.Panels;
import dev.graft.math.Softmax;
import dev.graft.neural.Buffer;
import dev.graft.neural.Dense;
import dev.graft.neural.Dropout;
import dev.graft.neural.Layer;
import dev.graft.neural.Matrix;
import dev.graft.neural.Objective;
import dev.graft.neural.Vectors;
import dev.graft.parse.Example;
import dev.graft.store.SectionReader;
import java.util.List;
import java.util.SplittableRandom;

/**
 * The biaffine scorer of every head for every word (Dozat and Manning 2017).
 *
 * @param asHead from a word's vector to its ReLU units as a head
 * @param asDependent the same as a dependent
 * @param query from the dependent's units to the vector that meets the head's, followed by a score
 *     for each {@link #distance}
 */
public record ArcHead(Dense asHead, Dense asDependent, Dense query) implements Layer {
  static final int DISTANCES = 16;

  private static final Kernels KERNELS = Kernels.get();

  public static ArcHead random(int inputs, int units, SplittableRandom random) {
    return new ArcHead(
        Dense.random(inputs, units, random),
        Dense.random(inputs, units, random),
        Dense.zeros(units, units + DISTANCES));
  }

  /** 0 for the root, else a class of the signed distance: 1, 2, 3, 4 to 7, 8 to 15, and so on. */
  static int distance(int dependent, int head) {
    if (head == 0) {
      return 0;
    }
    int gap = Math.abs(head - dependent);
    int size = gap < 4 ? gap : Math.min(7, 33 - Integer.numberOfLeadingZeros(gap));
    return head < dependent ? size : DISTANCES / 2 + size;
  }

  ArcHead copy() {
    return new ArcHead(asHead.copy(), asDependent.copy(), query.copy());
  }

  @Override
  public List<Matrix> matrices() {
    return Layer.matrices(List.of(asHead, asDependent, query));
  }

  static ArcHead read(SectionReader in, int inputs) {
    Dense asHead = Dense.read(in, inputs);
    int units = asHead.outputs();
    ArcHead head = new ArcHead(asHead, Dense.read(in, inputs), Dense.read(in, units));
    in.require(
        head.asDependent.outputs() == units && head.query.outputs() == units + DISTANCES,
        "the biaffine scorer's layers do not fit");
    return head;
  }

  /** To find each known head. */
  public Objective objective(List<Example> examples) {
    return new Objective(this, () -> new ArcLoss(this, examples));
  }

  /** One thread's forward pass. */
  final class Scorer {
    final int units = asHead.outputs();
    final Buffer heads = new Buffer();
    final Buffer dependents = new Buffer();

    /** The heads' units and the queries of the sentence in hand, in the order of its words. */
    final Buffer sentenceHeads = new Buffer();

    final Buffer sentenceQueries = new Buffer();
    long mask;
    private final Buffer queries = new Buffer();
    private final Buffer products = new Buffer();
    private final Buffer headScores = new Buffer();
    private final Panels panels = new Panels(KERNELS);
    private Vectors vectors = Vectors.NONE;
    private int size;

    void prepare(Vectors input, Dropout dropout) {
      vectors = input;
      mask = dropout.draw(activate(asHead, heads), input.rows() * units);
      dropout.apply(mask + 1, activate(asDependent, dependents), input.rows() * units);
      query.forward(input.rows(), dependents.values(), queries);
    }

    private float[] activate(Dense layer, Buffer out) {
      float[] values = layer.forward(vectors.rows(), vectors.values(), out);
      KERNELS.rectify(values, 0, values, 0, vectors.rows() * units);
      return values;
    }

    /**
     * Turns to some words of a prepared sentence, after the skipped ones, and scores all their arcs
     * in one product.
     */
    void enter(int sentence, int skipped, int words) {
      size = words;
      int width = units + DISTANCES;
      int stride = KERNELS.padded(size);
      float[] h = sentenceHeads.zeros(stride * units);
      float[] q = sentenceQueries.room(size * width);
      for (int i = 0; i < size; i++) {
        int row = vectors.row(sentence, skipped + i + 1);
        System.arraycopy(heads.values(), row * units, h, i * units, units);
        System.arraycopy(queries.values(), row * width, q, i * width, width);
      }
      panels.fill(units, stride, h, 0, 1, units);
      KERNELS.multiply(size, q, 0, width, 1, panels, products.zeros(size * stride), 0, stride);
    }

    /**
     * The probability of each head of a word, from the root on; the caller may change the array.
     */
    float[] heads(int word) {
      float[] scores = headScores.room(size + 1);
      scores[0] = 0;
      System.arraycopy(products.values(), (word - 1) * KERNELS.padded(size), scores, 1, size);
      int distances = word * (units + DISTANCES) - DISTANCES;
      for (int head = 0; head <= size; head++) {
        scores[head] += sentenceQueries.values()[distances + distance(word, head)];
      }
      scores[word] = Float.NEGATIVE_INFINITY;
      Softmax.apply(scores, size + 1);
      return scores;
    }
  }
}
