package dev.graft.neural;

import dev.graft.math.Kernels;
import dev.graft.math.Panels;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * The training state of one {@link Matrix}: Adam, with decoupled decay towards a prior. Rows of a
 * sparse matrix move only when they have a gradient.
 */
final class Parameter {
  private static final Kernels KERNELS = Kernels.get();
  private static final float BETA1 = 0.9f;
  private static final float BETA2 = 0.98f;
  private static final float EPSILON = 1e-4f;

  final Matrix matrix;

  /** The weights, row by row. */
  final float[] values;

  /** For the gradient of a product's input. */
  final Panels transposed = new Panels(KERNELS);

  private final float[] prior;
  private final float[] mean;
  private final float[] square;
  private int steps;

  /** With {@code hasPrior}, the matrix's present values are the prior; without, zero is. */
  Parameter(Matrix matrix, boolean hasPrior) {
    this.matrix = matrix;
    values = matrix.values();
    prior = hasPrior ? values.clone() : new float[values.length];
    mean = new float[values.length];
    square = new float[values.length];
    publish();
  }

  /** Lets the matrix run with the values as they are now. */
  void publish() {
    matrix.pack(values);
    if (matrix.use == Matrix.Use.PRODUCT) {
      int width = matrix.columns();
      transposed.fill(width, values.length / width, values, 0, 1, width);
    }
  }

  /** Applies the sum of the shards' gradients, taken in their order, and clears them. */
  void update(List<Gradients> shards, double rate, double decay) {
    steps++;
    double unbiased = Math.sqrt(1 - Math.pow(BETA2, steps)) / (1 - Math.pow(BETA1, steps));
    Kernels.AdamStep step = new Kernels.AdamStep((float) (rate * unbiased), BETA1, BETA2, EPSILON);
    float pull = (float) (rate * decay);
    float[][] gradients = new float[shards.size()][];
    Arrays.setAll(gradients, shard -> shards.get(shard).of(matrix));
    if (matrix.use == Matrix.Use.SPARSE) {
      BitSet rows = new BitSet();
      for (Gradients shard : shards) {
        rows.or(shard.touched(matrix));
        shard.touched(matrix).clear();
      }
      for (int row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(row + 1)) {
        update(gradients, step, pull, row * matrix.columns(), matrix.columns());
      }
    } else {
      update(gradients, step, pull, 0, values.length);
      publish();
    }
  }

  private void update(float[][] gradients, Kernels.AdamStep step, float pull, int off, int n) {
    for (int shard = 1; shard < gradients.length; shard++) {
      KERNELS.add(gradients[shard], off, gradients[0], off, n);
    }
    KERNELS.adam(step, gradients[0], mean, square, values, off, n);
    KERNELS.axpy(-pull, values, off, values, off, n);
    KERNELS.axpy(pull, prior, off, values, off, n);
    for (float[] gradient : gradients) {
      Arrays.fill(gradient, off, off + n, 0);
    }
  }

  /**
   * Ends training. The matrix keeps a share of each weight's way from the prior, rounded to
   * bfloat16, which costs no accuracy and halves it in a model file.
   */
  void freeze(float share) {
    for (int i = 0; i < values.length; i++) {
      float kept = share < 1 ? prior[i] + share * (values[i] - prior[i]) : values[i];
      values[i] = Float.intBitsToFloat((Float.floatToRawIntBits(kept) + 0x8000) & 0xFFFF0000);
    }
    matrix.pack(values);
  }
}
