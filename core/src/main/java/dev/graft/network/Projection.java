package dev.graft.network;

import static java.util.Objects.requireNonNull;

import dev.graft.learn.neural.Dense;
import dev.graft.math.Kernels;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.Sentence;
import dev.graft.text.WordVectors;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Brings a pretrained encoder's vectors down to the width of a {@link BiLstm}'s input. They are
 * standardised first: a few of a BERT's dimensions are far from zero in every word, and dropping
 * those out would drown the rest.
 *
 * @param shifts minus each dimension's mean in the first training data
 * @param scales one over its standard deviation
 */
public record Projection(float[] shifts, float[] scales, Dense layer) {
  private static final Kernels KERNELS = Kernels.get();
  private static final int SAMPLE = 1000;
  private static final double MIN_VARIANCE = 1e-6;

  /** The standard deviation that each dimension gets. */
  private static final double SPREAD = 0.15;

  /** For sentences that all have vectors. */
  static Projection random(List<Sentence> data, int outputs, SplittableRandom random) {
    int width = requireNonNull(data.get(0).vectors()).width();
    double[] sums = new double[width];
    double[] squares = new double[width];
    float[] vector = new float[width];
    int count = 0;
    for (int s = 0; s < data.size(); s += 1 + data.size() / SAMPLE) {
      WordVectors vectors = requireNonNull(data.get(s).vectors());
      for (int word = 0; word < vectors.size(); word++, count++) {
        vectors.copyTo(word, vector, 0);
        for (int i = 0; i < width; i++) {
          sums[i] += vector[i];
          squares[i] += vector[i] * vector[i];
        }
      }
    }
    float[] shifts = new float[width];
    float[] scales = new float[width];
    for (int i = 0; i < width; i++) {
      double mean = sums[i] / count;
      shifts[i] = (float) -mean;
      scales[i] =
          (float) (SPREAD / Math.sqrt(Math.max(MIN_VARIANCE, squares[i] / count - mean * mean)));
    }
    return new Projection(shifts, scales, Dense.random(width, outputs, random));
  }

  /** Writes a word's standardised vector to a row of the layer's input. */
  void standardise(Sentence sentence, int id, float[] input, int row) {
    int width = shifts.length;
    sentence.vectors(width).copyTo(id - 1, input, row * width);
    KERNELS.add(shifts, 0, input, row * width, width);
    KERNELS.product(input, row * width, scales, 0, input, row * width, width);
  }

  Projection copy() {
    return new Projection(shifts, scales, layer.copy());
  }

  void write(SectionWriter out) {
    out.writeFloats(shifts);
    out.writeFloats(scales);
    layer.write(out);
  }

  static Projection read(SectionReader in, int outputs) {
    float[] shifts = in.readFloats();
    float[] scales = in.readFloats();
    Dense layer = Dense.read(in, shifts.length);
    in.require(
        scales.length == shifts.length && layer.outputs() == outputs,
        "the encoder's projection has the wrong size");
    return new Projection(shifts, scales, layer);
  }
}
