package dev.graft.neural;

import dev.graft.math.Kernels;
import java.util.Arrays;

/** One thread's hidden layer of ReLU units. Most are zero, and output layers skip those. */
public final class ReluLayer {
  private static final Kernels KERNELS = Kernels.get();

  /** A class with a smaller gradient than this is not worth its update. */
  private static final float NEGLIGIBLE = 1e-4f;

  private final int units;
  private final float[] values;
  private final float[] gradient;
  private final int[] active;
  private final float[] activations;
  private final int[] starts;
  private int count;

  public ReluLayer(int units) {
    this.units = units;
    values = new float[units];
    gradient = new float[units];
    active = new int[units];
    activations = new float[units];
    starts = new int[units];
  }

  /** Returns the units' inputs, zeroed, for the caller to fill. */
  public float[] clear() {
    Arrays.fill(values, 0);
    return values;
  }

  public void activate() {
    KERNELS.rectify(values, 0, values, 0, units);
    int found = 0;
    for (int unit = 0; unit < units; unit++) {
      // Without a branch, which could not be predicted: the bits of a positive float are positive.
      active[found] = unit;
      found += -Float.floatToRawIntBits(values[unit]) >>> 31;
    }
    count = found;
  }

  /** The scores of an output layer's classes; the array may be longer. */
  public float[] scores(Matrix classes, Buffer out) {
    int stride = KERNELS.padded(classes.rows());
    for (int i = 0; i < count; i++) {
      starts[i] = active[i] * stride;
      activations[i] = values[active[i]];
    }
    float[] scores = out.zeros(stride);
    KERNELS.addRows(count, starts, activations, classes.packed, scores, 0, stride);
    return scores;
  }

  /** Back-propagates the gradient of one output layer's scores. */
  public void backward(Matrix classes, float[] dScores, Gradients gradients) {
    float[] dClasses = gradients.of(classes);
    float[] weights = gradients.parameter(classes).values;
    for (int row = 0; row < classes.rows(); row++) {
      if (Math.abs(dScores[row]) > NEGLIGIBLE) {
        KERNELS.axpy(dScores[row], values, 0, dClasses, row * units, units);
        KERNELS.axpy(dScores[row], weights, row * units, gradient, 0, units);
      }
    }
  }

  /** Ends a backward pass: the gradient of the units' inputs, valid until {@link #clear}. */
  public float[] gradient() {
    KERNELS.rectify(values, 0, gradient, 0, units);
    System.arraycopy(gradient, 0, values, 0, units);
    Arrays.fill(gradient, 0);
    return values;
  }
}
