package dev.graft.learn.neural;

import dev.graft.math.Kernels;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Adam for one parameter, with decoupled decay towards a prior; no prior is a prior of zero. Rows
 * of a sparse parameter move only when they have a gradient.
 */
final class Adam {
  private static final Kernels KERNELS = Kernels.get();
  private static final float BETA1 = 0.9f;
  private static final float BETA2 = 0.98f;
  private static final float EPSILON = 1e-4f;

  private final Parameter parameter;
  private final float[] prior;
  private final float[] mean;
  private final float[] square;

  private int steps;

  /** With {@code hasPrior}, the parameter's present values are the prior. */
  Adam(Parameter parameter, boolean hasPrior) {
    this.parameter = parameter;
    int size = parameter.values().length;
    prior = hasPrior ? parameter.values().clone() : new float[size];
    mean = new float[size];
    square = new float[size];
    parameter.refresh(true);
  }

  /** Applies the sum of the shards' gradients, taken in their order, and clears them. */
  void update(List<Gradients> shards, double rate, double decay) {
    steps++;

    double unbiased = Math.sqrt(1 - Math.pow(BETA2, steps)) / (1 - Math.pow(BETA1, steps));
    Kernels.AdamStep step = new Kernels.AdamStep((float) (rate * unbiased), BETA1, BETA2, EPSILON);
    float pull = (float) (rate * decay);
    float[][] gradients = new float[shards.size()][];
    Arrays.setAll(gradients, shard -> shards.get(shard).of(parameter));
    int columns = parameter.columns();
    if (parameter.use == Parameter.Use.SPARSE) {
      BitSet rows = new BitSet();
      for (Gradients shard : shards) {
        rows.or(shard.touched(parameter));
        shard.touched(parameter).clear();
      }
      for (int row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(row + 1)) {
        update(gradients, step, pull, row * columns, columns);
      }
    } else {
      update(gradients, step, pull, 0, parameter.values().length);
      parameter.refresh(true);
    }
  }

  private void update(float[][] gradients, Kernels.AdamStep step, float pull, int off, int n) {
    float[] weights = parameter.values();
    for (int shard = 1; shard < gradients.length; shard++) {
      KERNELS.add(gradients[shard], off, gradients[0], off, n);
    }
    KERNELS.adam(step, gradients[0], mean, square, weights, off, n);
    KERNELS.axpy(-pull, weights, off, weights, off, n);
    KERNELS.axpy(pull, prior, off, weights, off, n);
    for (float[] gradient : gradients) {
      Arrays.fill(gradient, off, off + n, 0);
    }
  }
}
