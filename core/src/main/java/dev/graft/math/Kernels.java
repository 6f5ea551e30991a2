package dev.graft.math;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;

/**
 * Dense arithmetic on slices of float arrays, each given as an array and an offset.
 *
 * <p>This class is the plain-Java twin. {@link #get()} returns a subclass on the Vector API when
 * the JVM was started with {@code --add-modules jdk.incubator.vector} on a CPU that fuses
 * multiplication and addition. It calls back here for what is left after its last whole vector.
 */
public sealed class Kernels permits VectorKernels {
  /** Beyond this the rational approximation of tanh would pass 1. */
  static final float TANH_LIMIT = 4.97f;

  /** Under this, a power of e is below a float's precision in a sum with 1. */
  static final float EXP_LIMIT = -17;

  /** Held apart, as a class must not wait for its own subclass to be initialised. */
  private static final class Best {
    static final Kernels KERNELS =
        hasModule("jdk.incubator.vector") && hasModule("jdk.management") && hasFma()
            ? VectorKernels.create()
            : plain();

    private static boolean hasModule(String name) {
      return ModuleLayer.boot().findModule(name).isPresent();
    }

    /** Without the instruction, as in many virtual machines, Java's fma computes in BigDecimal. */
    private static boolean hasFma() {
      try {
        HotSpotDiagnosticMXBean jvm =
            ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        return jvm != null && Boolean.parseBoolean(jvm.getVMOption("UseFMA").getValue());
      } catch (IllegalArgumentException notHotSpot) {
        return false;
      }
    }
  }

  Kernels() {}

  public static Kernels get() {
    return Best.KERNELS;
  }

  public static Kernels plain() {
    return new Kernels();
  }

  /** The JIT vectorises a loop only if all its arrays have one index, so a panel is one row. */
  int panelDepth() {
    return 1;
  }

  int panelWidth(int columns) {
    return columns;
  }

  /**
   * C += A B, for the {@code rows} rows of A and C. Element (i, p) of A is at {@code aOff + i *
   * aRow + p * aColumn}, so A may be read transposed. A row's result does not depend on the others.
   */
  public void multiply(
      int rows,
      float[] a,
      int aOff,
      int aRow,
      int aColumn,
      Panels b,
      float[] c,
      int cOff,
      int cRow) {
    float[] sum = new float[b.columns()];
    for (int i = 0; i < rows; i++) {
      System.arraycopy(c, cOff + i * cRow, sum, 0, sum.length);
      int p = 0;
      for (; p + 4 <= b.rows(); p += 4) {
        addFour(sum, a, aOff + i * aRow + p * aColumn, aColumn, b, p);
      }
      for (; p < b.rows(); p++) {
        axpy(a[aOff + i * aRow + p * aColumn], b.panel(p), 0, sum, 0, sum.length);
      }
      System.arraycopy(sum, 0, c, cOff + i * cRow, sum.length);
    }
  }

  private static void addFour(float[] sum, float[] a, int at, int step, Panels b, int p) {
    float a0 = a[at], a1 = a[at + step], a2 = a[at + 2 * step], a3 = a[at + 3 * step];
    float[] b0 = b.panel(p), b1 = b.panel(p + 1), b2 = b.panel(p + 2), b3 = b.panel(p + 3);
    for (int j = 0; j < sum.length; j++) {
      sum[j] = sum[j] + a0 * b0[j] + a1 * b1[j] + a2 * b2[j] + a3 * b3[j];
    }
  }

  /** y += the rows of a table that start at {@code starts}, each times its factor. */
  public void addRows(
      int count, int[] starts, float[] factors, float[] table, float[] y, int yOff, int n) {
    for (int i = 0; i < count; i++) {
      axpy(factors[i], table, starts[i], y, yOff, n);
    }
  }

  /** The length to which padding a row makes {@link #addRows} quickest. */
  public int padded(int n) {
    return n;
  }

  /** y += a x. */
  public void axpy(float a, float[] x, int xOff, float[] y, int yOff, int n) {
    for (int i = 0; i < n; i++) {
      y[yOff + i] += a * x[xOff + i];
    }
  }

  /** y += x. */
  public final void add(float[] x, int xOff, float[] y, int yOff, int n) {
    axpy(1, x, xOff, y, yOff, n);
  }

  /** z = x * y, element by element. */
  public void product(float[] x, int xOff, float[] y, int yOff, float[] z, int zOff, int n) {
    for (int i = 0; i < n; i++) {
      z[zOff + i] = x[xOff + i] * y[yOff + i];
    }
  }

  /** z += share (x - z), element by element. */
  public void interpolate(
      float[] share, int shareOff, float[] x, int xOff, float[] z, int zOff, int n) {
    for (int i = 0; i < n; i++) {
      z[zOff + i] += share[shareOff + i] * (x[xOff + i] - z[zOff + i]);
    }
  }

  /** Zeroes x where the gate is not positive: ReLU when x is its own gate, and its gradient. */
  public void rectify(float[] gate, int gateOff, float[] x, int xOff, int n) {
    for (int i = 0; i < n; i++) {
      x[xOff + i] = gate[gateOff + i] > 0 ? x[xOff + i] : 0;
    }
  }

  /** y = tanh(x), within 1e-4. */
  public final void tanh(float[] x, int xOff, float[] y, int yOff, int n) {
    squash(1, 0, x, xOff, y, yOff, n);
  }

  /** x = 1 / (1 + exp(-x)), within 1e-4. */
  public final void sigmoid(float[] x, int xOff, int n) {
    squash(0.5f, 0.5f, x, xOff, x, xOff, n);
  }

  /** y = scale tanh(scale x) + shift, by the [7/6] Padé approximant. */
  void squash(float scale, float shift, float[] x, int xOff, float[] y, int yOff, int n) {
    for (int i = 0; i < n; i++) {
      float v = scale * x[xOff + i];
      v = v > TANH_LIMIT ? TANH_LIMIT : v < -TANH_LIMIT ? -TANH_LIMIT : v;
      float s = v * v;
      float above = v * (((s + 378) * s + 17325) * s + 135135);
      float below = ((28 * s + 3150) * s + 62370) * s + 135135;
      y[yOff + i] = scale * above / below + shift;
    }
  }

  /** x = exp(x - top) for values of at most {@code top}, and 0 for those far below. */
  void exponentiate(float top, float[] x, int xOff, int n) {
    for (int i = xOff; i < xOff + n; i++) {
      x[i] = x[i] - top < EXP_LIMIT ? 0 : (float) Math.exp(x[i] - top);
    }
  }

  /** The constants of one update of Adam (Kingma and Ba 2015). */
  public record AdamStep(float rate, float beta1, float beta2, float epsilon) {}

  /** Updates weights and both moments from a gradient; all four arrays share the offset. */
  public void adam(
      AdamStep step,
      float[] gradient,
      float[] mean,
      float[] square,
      float[] weights,
      int off,
      int n) {
    for (int i = off; i < off + n; i++) {
      // The tiny term keeps the moments of a dead unit out of the slow subnormal range.
      float g = gradient[i] + 1e-15f;
      mean[i] = step.beta1 * mean[i] + (1 - step.beta1) * g;
      square[i] = step.beta2 * square[i] + (1 - step.beta2) * g * g;
      weights[i] -= step.rate * mean[i] / ((float) Math.sqrt(square[i]) + step.epsilon);
    }
  }
}
