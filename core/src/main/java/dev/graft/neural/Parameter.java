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

  /**
   * Adam moves every weight equally fast, and so spreads a few corrections over the whole network.
   * With an epsilon of the gradients' own size, weights move as far as the data pushes them. A new
   * convention is mostly another label, so output layers are damped less.
   */
  private static final float DAMPING = 5;

  private static final float OUTPUT_DAMPING = 0.5f;

  /** Under damping, the pull on weights that all words share, and on a single word's. */
  private static final double SHARED_PULL = 2;

  private static final double SPARSE_PULL = 0.6;

  final Matrix matrix;

  /** The weights, row by row. */
  final float[] values;

  /** For the gradient of a product's input. */
  final Panels transposed = new Panels(KERNELS);

  private final float[] prior;
  private final float[] mean;
  private final float[] square;
  private final boolean damped;
  private int steps;

  /** The mean of the weights at the calls of {@link #sample}. */
  private float[] average = {};

  private int samples;

  /** With {@code hasPrior}, the matrix's present values are the prior; without, zero is. */
  Parameter(Matrix matrix, boolean hasPrior, boolean damped) {
    this.matrix = matrix;
    this.damped = damped;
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
    float epsilon = !damped ? EPSILON : matrix.use == Matrix.Use.CLASSES ? OUTPUT_DAMPING : DAMPING;
    Kernels.AdamStep step = new Kernels.AdamStep((float) (rate * unbiased), BETA1, BETA2, epsilon);
    float pull = (float) (damped ? dampedPull(rate * decay) : rate * decay);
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

  /** A proximal step, which never overshoots the prior however strong the pull. */
  private double dampedPull(double usual) {
    double pull =
        switch (matrix.use) {
          case PRODUCT -> usual * SHARED_PULL;
          case SPARSE -> usual * SPARSE_PULL;
          case ROWS, CLASSES -> usual;
        };
    return pull / (1 + pull);
  }

  /** Counts the weights as they are now towards the mean that training ends with. */
  void sample() {
    average = samples++ == 0 ? new float[values.length] : average;
    KERNELS.axpy(-1f / samples, average, 0, average, 0, values.length);
    KERNELS.axpy(1f / samples, values, 0, average, 0, values.length);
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
    float[] learnt = samples > 0 ? average : values;
    for (int i = 0; i < values.length; i++) {
      float kept = share < 1 ? prior[i] + share * (learnt[i] - prior[i]) : learnt[i];
      values[i] = Float.intBitsToFloat((Float.floatToRawIntBits(kept) + 0x8000) & 0xFFFF0000);
    }
    matrix.pack(values);
  }
}
