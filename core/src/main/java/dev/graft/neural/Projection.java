package dev.graft.neural;

import static java.util.Objects.requireNonNull;

import dev.graft.math.Kernels;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.Sentence;
import dev.graft.text.WordVectors;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Brings a pretrained encoder's vectors down to the width of a {@link Trunk}'s input. They are
 * standardised first: a few of a BERT's dimensions are far from zero in every word, and dropping
 * those out would drown the rest.
 *
 * @param shifts minus each dimension's mean in the first training data
 * @param scales one over its standard deviation
 */
record Projection(float[] shifts, float[] scales, Dense layer) {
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

  /** The layer's input: the standardised vectors of some sentences, in the rows of their steps. */
  float[] standardise(List<Sentence> sentences, Steps steps, Buffer out) {
    int width = shifts.length;
    float[] input = out.room(steps.rows() * width);
    for (int s = 0; s < sentences.size(); s++) {
      WordVectors vectors = sentences.get(s).vectors(width);
      for (int word = 0; word < sentences.get(s).size(); word++) {
        int at = steps.row(s, word) * width;
        vectors.copyTo(word, input, at);
        KERNELS.add(shifts, 0, input, at, width);
        KERNELS.product(input, at, scales, 0, input, at, width);
      }
    }
    return input;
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
