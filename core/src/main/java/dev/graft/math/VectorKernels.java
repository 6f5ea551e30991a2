package dev.graft.math;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The kernels at the CPU's preferred vector width. No vector crosses a method boundary, because one
 * that the compiler fails to inline is boxed on the heap.
 */
final class VectorKernels extends Kernels {
  private static final VectorSpecies<Float> S = FloatVector.SPECIES_PREFERRED;
  private static final int LANES = S.length();
  private static final ThreadLocal<BlockProduct> PRODUCT =
      ThreadLocal.withInitial(BlockProduct::new);

  private VectorKernels() {}

  /** Typed as the superclass, so that verifying the caller does not load this class. */
  static Kernels create() {
    return new VectorKernels();
  }

  @Override
  int panelDepth() {
    return BlockProduct.DEPTH;
  }

  @Override
  int panelWidth(int columns) {
    return BlockProduct.WIDTH;
  }

  @Override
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
    PRODUCT.get().multiply(rows, a, aOff, aRow, aColumn, b, c, cOff, cRow);
  }

  @Override
  public int padded(int n) {
    return (n + 4 * LANES - 1) / (4 * LANES) * (4 * LANES);
  }

  @Override
  public void axpy(float a, float[] x, int xOff, float[] y, int yOff, int n) {
    FloatVector factor = broadcast(S, a);
    int end = S.loopBound(n);
    for (int i = 0; i < end; i += LANES) {
      fromArray(S, x, xOff + i).fma(factor, fromArray(S, y, yOff + i)).intoArray(y, yOff + i);
    }
    super.axpy(a, x, xOff + end, y, yOff + end, n - end);
  }

  @Override
  public void addRows(
      int count, int[] starts, float[] factors, float[] table, float[] y, int yOff, int n) {
    int j = 0;
    for (; j + 4 * LANES <= n; j += 4 * LANES) {
      FloatVector y0 = fromArray(S, y, yOff + j);
      FloatVector y1 = fromArray(S, y, yOff + j + LANES);
      FloatVector y2 = fromArray(S, y, yOff + j + 2 * LANES);
      FloatVector y3 = fromArray(S, y, yOff + j + 3 * LANES);
      for (int i = 0; i < count; i++) {
        FloatVector factor = broadcast(S, factors[i]);
        int at = starts[i] + j;
        y0 = fromArray(S, table, at).fma(factor, y0);
        y1 = fromArray(S, table, at + LANES).fma(factor, y1);
        y2 = fromArray(S, table, at + 2 * LANES).fma(factor, y2);
        y3 = fromArray(S, table, at + 3 * LANES).fma(factor, y3);
      }
      y0.intoArray(y, yOff + j);
      y1.intoArray(y, yOff + j + LANES);
      y2.intoArray(y, yOff + j + 2 * LANES);
      y3.intoArray(y, yOff + j + 3 * LANES);
    }
    for (int i = 0; j < n && i < count; i++) {
      axpy(factors[i], table, starts[i] + j, y, yOff + j, n - j);
    }
  }

  @Override
  public void product(float[] x, int xOff, float[] y, int yOff, float[] z, int zOff, int n) {
    int end = S.loopBound(n);
    for (int i = 0; i < end; i += LANES) {
      fromArray(S, x, xOff + i).mul(fromArray(S, y, yOff + i)).intoArray(z, zOff + i);
    }
    super.product(x, xOff + end, y, yOff + end, z, zOff + end, n - end);
  }

  @Override
  public void interpolate(
      float[] share, int shareOff, float[] x, int xOff, float[] z, int zOff, int n) {
    int end = S.loopBound(n);
    for (int i = 0; i < end; i += LANES) {
      FloatVector old = fromArray(S, z, zOff + i);
      fromArray(S, x, xOff + i)
          .sub(old)
          .fma(fromArray(S, share, shareOff + i), old)
          .intoArray(z, zOff + i);
    }
    super.interpolate(share, shareOff + end, x, xOff + end, z, zOff + end, n - end);
  }

  @Override
  public void rectify(float[] gate, int gateOff, float[] x, int xOff, int n) {
    FloatVector zero = FloatVector.zero(S);
    int end = S.loopBound(n);
    for (int i = 0; i < end; i += LANES) {
      zero.blend(fromArray(S, x, xOff + i), zero.lt(fromArray(S, gate, gateOff + i)))
          .intoArray(x, xOff + i);
    }
    super.rectify(gate, gateOff + end, x, xOff + end, n - end);
  }

  @Override
  void squash(float scale, float shift, float[] x, int xOff, float[] y, int yOff, int n) {
    FloatVector high = broadcast(S, TANH_LIMIT);
    FloatVector low = broadcast(S, -TANH_LIMIT);
    FloatVector factor = broadcast(S, scale);
    FloatVector term = broadcast(S, shift);
    FloatVector c0 = broadcast(S, 135135f);
    FloatVector c1 = broadcast(S, 17325f);
    FloatVector c2 = broadcast(S, 378f);
    FloatVector d1 = broadcast(S, 62370f);
    FloatVector d2 = broadcast(S, 3150f);
    FloatVector d3 = broadcast(S, 28f);
    int end = S.loopBound(n);
    for (int i = 0; i < end; i += LANES) {
      FloatVector v = fromArray(S, x, xOff + i).mul(factor);
      // Java's min and max care for NaN and negative zero, at several instructions each.
      v = v.blend(high, high.lt(v));
      v = v.blend(low, v.lt(low));
      FloatVector s = v.mul(v);
      FloatVector above = s.add(c2).fma(s, c1).fma(s, c0).mul(v);
      FloatVector below = s.fma(d3, d2).fma(s, d1).fma(s, c0);
      above.div(below).fma(factor, term).intoArray(y, yOff + i);
    }
    super.squash(scale, shift, x, xOff + end, y, yOff + end, n - end);
  }

  /** The 32nd power of Taylor's series at a 32nd, whose first squarings leave out its 1. */
  @Override
  void exponentiate(float top, float[] x, int xOff, int n) {
    FloatVector shift = broadcast(S, top);
    FloatVector limit = broadcast(S, EXP_LIMIT);
    FloatVector part = broadcast(S, 1f / 32);
    FloatVector zero = FloatVector.zero(S);
    FloatVector one = broadcast(S, 1f);
    FloatVector c2 = broadcast(S, 1f / 2);
    FloatVector c3 = broadcast(S, 1f / 6);
    FloatVector c4 = broadcast(S, 1f / 24);
    FloatVector c5 = broadcast(S, 1f / 120);
    FloatVector c6 = broadcast(S, 1f / 720);
    FloatVector c7 = broadcast(S, 1f / 5040);
    int end = S.loopBound(n);
    for (int i = xOff; i < xOff + end; i += LANES) {
      FloatVector behind = fromArray(S, x, i).sub(shift);
      FloatVector z = behind.mul(part);
      FloatVector y = z.fma(c7, c6).fma(z, c5).fma(z, c4).fma(z, c3).fma(z, c2).fma(z, one).mul(z);
      y = y.fma(y, y.add(y));
      y = y.fma(y, y.add(y)).add(one);
      y = y.mul(y);
      y = y.mul(y);
      y.mul(y).blend(zero, behind.lt(limit)).intoArray(x, i);
    }
    super.exponentiate(top, x, xOff + end, n - end);
  }

  @Override
  public void adam(
      AdamStep step,
      float[] gradient,
      float[] mean,
      float[] square,
      float[] weights,
      int off,
      int n) {
    FloatVector tiny = broadcast(S, 1e-15f);
    FloatVector beta1 = broadcast(S, step.beta1());
    FloatVector beta2 = broadcast(S, step.beta2());
    FloatVector rest1 = broadcast(S, 1 - step.beta1());
    FloatVector rest2 = broadcast(S, 1 - step.beta2());
    FloatVector epsilon = broadcast(S, step.epsilon());
    FloatVector down = broadcast(S, -step.rate());
    int end = S.loopBound(n);
    for (int i = off; i < off + end; i += LANES) {
      FloatVector g = fromArray(S, gradient, i).add(tiny);
      FloatVector m = fromArray(S, mean, i).fma(beta1, g.mul(rest1));
      FloatVector v = fromArray(S, square, i).fma(beta2, g.mul(g).mul(rest2));
      m.intoArray(mean, i);
      v.intoArray(square, i);
      m.div(v.sqrt().add(epsilon)).fma(down, fromArray(S, weights, i)).intoArray(weights, i);
    }
    super.adam(step, gradient, mean, square, weights, off + end, n - end);
  }
}
