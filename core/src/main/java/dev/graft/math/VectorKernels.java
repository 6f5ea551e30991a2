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

  private VectorKernels() {}

  /** Typed as the superclass, so that verifying the caller does not load this class. */
  static Kernels create() {
    return new VectorKernels();
  }

  @Override
  int panelWidth() {
    return 2 * LANES;
  }

  /** Eight accumulators hide the latency of two fused multiply-adds a cycle. */
  @Override
  void tile(
      int rows,
      int depth,
      float[] a,
      int aOff,
      int aRow,
      int aColumn,
      float[] b,
      int bOff,
      float[] c,
      int cOff,
      int cRow) {
    // Missing rows repeat the last one, with the same result.
    int r1 = Math.min(1, rows - 1);
    int r2 = Math.min(2, rows - 1);
    int r3 = rows - 1;
    FloatVector u0 = fromArray(S, c, cOff);
    FloatVector v0 = fromArray(S, c, cOff + LANES);
    FloatVector u1 = fromArray(S, c, cOff + r1 * cRow);
    FloatVector v1 = fromArray(S, c, cOff + r1 * cRow + LANES);
    FloatVector u2 = fromArray(S, c, cOff + r2 * cRow);
    FloatVector v2 = fromArray(S, c, cOff + r2 * cRow + LANES);
    FloatVector u3 = fromArray(S, c, cOff + r3 * cRow);
    FloatVector v3 = fromArray(S, c, cOff + r3 * cRow + LANES);
    int a1 = aOff + r1 * aRow;
    int a2 = aOff + r2 * aRow;
    int a3 = aOff + r3 * aRow;
    for (int p = 0; p < depth; p++) {
      FloatVector left = fromArray(S, b, bOff + p * 2 * LANES);
      FloatVector right = fromArray(S, b, bOff + p * 2 * LANES + LANES);
      int at = p * aColumn;
      FloatVector x = broadcast(S, a[aOff + at]);
      u0 = x.fma(left, u0);
      v0 = x.fma(right, v0);
      x = broadcast(S, a[a1 + at]);
      u1 = x.fma(left, u1);
      v1 = x.fma(right, v1);
      x = broadcast(S, a[a2 + at]);
      u2 = x.fma(left, u2);
      v2 = x.fma(right, v2);
      x = broadcast(S, a[a3 + at]);
      u3 = x.fma(left, u3);
      v3 = x.fma(right, v3);
    }
    u0.intoArray(c, cOff);
    v0.intoArray(c, cOff + LANES);
    u1.intoArray(c, cOff + r1 * cRow);
    v1.intoArray(c, cOff + r1 * cRow + LANES);
    u2.intoArray(c, cOff + r2 * cRow);
    v2.intoArray(c, cOff + r2 * cRow + LANES);
    u3.intoArray(c, cOff + r3 * cRow);
    v3.intoArray(c, cOff + r3 * cRow + LANES);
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
  public float dot(float[] x, int xOff, float[] y, int yOff, int n, float[] lanes) {
    FloatVector sum = FloatVector.zero(S);
    int end = S.loopBound(n);
    for (int i = 0; i < end; i += LANES) {
      sum = fromArray(S, x, xOff + i).fma(fromArray(S, y, yOff + i), sum);
    }
    // The order of reduceLanes is unspecified, so results could change once this is compiled.
    sum.intoArray(lanes, 0);
    float total = super.dot(x, xOff + end, y, yOff + end, n - end, lanes);
    for (int i = 0; i < LANES; i += 2) {
      total += lanes[i] + lanes[i + 1];
    }
    return total;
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
  public void addProduct(float[] x, int xOff, float[] y, int yOff, float[] z, int zOff, int n) {
    int end = S.loopBound(n);
    for (int i = 0; i < end; i += LANES) {
      fromArray(S, x, xOff + i)
          .fma(fromArray(S, y, yOff + i), fromArray(S, z, zOff + i))
          .intoArray(z, zOff + i);
    }
    super.addProduct(x, xOff + end, y, yOff + end, z, zOff + end, n - end);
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
