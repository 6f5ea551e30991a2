package dev.graft.math;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * One thread's matrix product on the Vector API, blocked as by Goto and van de Geijn (2008): a
 * panel of B stays in the first cache while a block of A passes it from the second, a strip of four
 * rows at a time. Every element of C is summed in the order of its terms, whatever the blocks.
 */
final class BlockProduct {
  private static final VectorSpecies<Float> S = FloatVector.SPECIES_PREFERRED;
  private static final int LANES = S.length();

  static final int WIDTH = 2 * LANES;
  static final int DEPTH = 256;
  private static final int STRIP = 4;
  private static final int BLOCK = 128;

  private final float[][] strips = new float[BLOCK / STRIP][STRIP * DEPTH];
  private final float[] edge = new float[STRIP * WIDTH];

  void multiply(
      int rows,
      float[] a,
      int aOff,
      int aRow,
      int aColumn,
      Panels b,
      float[] c,
      int cOff,
      int cRow) {
    for (int first = 0; first < rows; first += BLOCK) {
      int count = Math.min(BLOCK, rows - first);
      int next = 0;
      for (int top = 0; top < b.rows(); top += DEPTH) {
        int depth = Math.min(DEPTH, b.rows() - top);
        for (int i = 0; i < count; i += STRIP) {
          int from = aOff + (first + i) * aRow + top * aColumn;
          int height = Math.min(STRIP, count - i);
          Panels.copy(height, depth, a, from, aRow, aColumn, strips[i / STRIP], DEPTH);
        }
        for (int j = 0; j < b.columns(); j += WIDTH) {
          int width = Math.min(WIDTH, b.columns() - j);
          block(count, depth, width, b.panel(next++), c, cOff + first * cRow + j, cRow);
        }
      }
    }
  }

  /** C += the strips times one panel. */
  private void block(int rows, int depth, int width, float[] b, float[] c, int cOff, int cRow) {
    for (int i = 0; i < rows; i += STRIP) {
      int at = cOff + i * cRow;
      int height = Math.min(STRIP, rows - i);
      if (height == STRIP && width == WIDTH) {
        tile(depth, strips[i / STRIP], b, c, at, cRow);
      } else {
        // Whatever is left in the rest of the strip and the panel reaches only unread cells.
        Panels.copy(height, width, c, at, cRow, 1, edge, WIDTH);
        tile(depth, strips[i / STRIP], b, edge, 0, WIDTH);
        for (int r = 0; r < height; r++) {
          System.arraycopy(edge, r * WIDTH, c, at + r * cRow, width);
        }
      }
    }
  }

  /**
   * Eight accumulators hide the latency of two fused multiply-adds a cycle; the JIT spills larger
   * tiles. The loop is bound by its count of instructions, hence one counter and constant offsets.
   */
  private static void tile(int depth, float[] a, float[] b, float[] c, int cOff, int cRow) {
    FloatVector u0 = fromArray(S, c, cOff);
    FloatVector v0 = fromArray(S, c, cOff + LANES);
    FloatVector u1 = fromArray(S, c, cOff + cRow);
    FloatVector v1 = fromArray(S, c, cOff + cRow + LANES);
    FloatVector u2 = fromArray(S, c, cOff + 2 * cRow);
    FloatVector v2 = fromArray(S, c, cOff + 2 * cRow + LANES);
    FloatVector u3 = fromArray(S, c, cOff + 3 * cRow);
    FloatVector v3 = fromArray(S, c, cOff + 3 * cRow + LANES);
    for (int p = 0; p < depth; p++) {
      FloatVector left = fromArray(S, b, p * WIDTH);
      FloatVector right = fromArray(S, b, p * WIDTH + LANES);
      FloatVector x = broadcast(S, a[p]);
      u0 = x.fma(left, u0);
      v0 = x.fma(right, v0);
      x = broadcast(S, a[p + DEPTH]);
      u1 = x.fma(left, u1);
      v1 = x.fma(right, v1);
      x = broadcast(S, a[p + 2 * DEPTH]);
      u2 = x.fma(left, u2);
      v2 = x.fma(right, v2);
      x = broadcast(S, a[p + 3 * DEPTH]);
      u3 = x.fma(left, u3);
      v3 = x.fma(right, v3);
    }
    u0.intoArray(c, cOff);
    v0.intoArray(c, cOff + LANES);
    u1.intoArray(c, cOff + cRow);
    v1.intoArray(c, cOff + cRow + LANES);
    u2.intoArray(c, cOff + 2 * cRow);
    v2.intoArray(c, cOff + 2 * cRow + LANES);
    u3.intoArray(c, cOff + 3 * cRow);
    v3.intoArray(c, cOff + 3 * cRow + LANES);
  }
}
