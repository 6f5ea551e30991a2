package dev.graft.math;

import java.util.Arrays;

/**
 * The right operand of a matrix product, cut into panels of the shape that its kernels read
 * fastest. Each panel is an array of its own, row by row, so that an inner loop needs no offset.
 * One instance can be filled again and again.
 */
public final class Panels {
  private static final float[] EMPTY = {};

  private final Kernels kernels;
  private float[][] panels = {};
  private int rows;
  private int columns;

  public Panels(Kernels kernels) {
    this.kernels = kernels;
  }

  /** Copies the matrix whose element (p, j) is at {@code off + p * rowStep + j * columnStep}. */
  public Panels fill(int rows, int columns, float[] source, int off, int rowStep, int columnStep) {
    this.rows = rows;
    this.columns = columns;
    int width = kernels.panelWidth(columns);
    int next = 0;
    for (int top = 0; top < rows; top += kernels.panelDepth()) {
      int depth = Math.min(kernels.panelDepth(), rows - top);
      for (int j = 0; j < columns; j += width) {
        int from = off + top * rowStep + j * columnStep;
        int count = Math.min(width, columns - j);
        copy(depth, count, source, from, rowStep, columnStep, room(next++, depth * width), width);
      }
    }
    return this;
  }

  /** The matrix, row by row. */
  public float[] toArray() {
    float[] values = new float[rows * columns];
    int width = kernels.panelWidth(columns);
    int next = 0;
    for (int top = 0; top < rows; top += kernels.panelDepth()) {
      for (int j = 0; j < columns; j += width, next++) {
        for (int i = top; i < Math.min(rows, top + kernels.panelDepth()); i++) {
          int count = Math.min(width, columns - j);
          System.arraycopy(panels[next], (i - top) * width, values, i * columns + j, count);
        }
      }
    }
    return values;
  }

  private float[] room(int panel, int size) {
    if (panel == panels.length) {
      panels = Arrays.copyOf(panels, 2 * panel + 1);
      Arrays.fill(panels, panel, panels.length, EMPTY);
    }
    if (panels[panel].length < size) {
      panels[panel] = new float[size];
    }
    return panels[panel];
  }

  /** Copies a matrix with any steps to the start of an array whose rows are {@code toRow} apart. */
  static void copy(
      int rows,
      int columns,
      float[] from,
      int off,
      int rowStep,
      int columnStep,
      float[] to,
      int toRow) {
    int i = 0;
    // Of a transposed matrix, four rows at a time read each cache line a quarter as often.
    for (; columnStep != 1 && i + 4 <= rows; i += 4) {
      int at = off + i * rowStep;
      for (int j = i * toRow; j < i * toRow + columns; j++, at += columnStep) {
        to[j] = from[at];
        to[j + toRow] = from[at + rowStep];
        to[j + 2 * toRow] = from[at + 2 * rowStep];
        to[j + 3 * toRow] = from[at + 3 * rowStep];
      }
    }
    for (; i < rows; i++) {
      if (columnStep == 1) {
        System.arraycopy(from, off + i * rowStep, to, i * toRow, columns);
      } else {
        for (int j = 0; j < columns; j++) {
          to[i * toRow + j] = from[off + i * rowStep + j * columnStep];
        }
      }
    }
  }

  int rows() {
    return rows;
  }

  int columns() {
    return columns;
  }

  /** Panels are numbered left to right, then top to bottom. */
  float[] panel(int index) {
    return panels[index];
  }
}
