package dev.graft.math;

/**
 * The right operand of a matrix product, copied into panels of a few columns so that the inner loop
 * reads it in order. One instance can be filled again and again.
 */
public final class Panels {
  private final int width;
  private float[] values = new float[0];
  private int rows;
  private int columns;

  public Panels(Kernels kernels) {
    width = kernels.panelWidth();
  }

  /** Copies the matrix whose element (p, j) is at {@code off + p * rowStep + j * columnStep}. */
  public Panels fill(int rows, int columns, float[] source, int off, int rowStep, int columnStep) {
    this.rows = rows;
    this.columns = columns;
    if (values.length < rows * (columns + width)) {
      values = new float[rows * (columns + width)];
    }
    for (int j = 0; j < columns; j += width) {
      int count = Math.min(width, columns - j);
      for (int p = 0; p < rows; p++) {
        int from = off + p * rowStep + j * columnStep;
        int to = j * rows + p * width;
        if (columnStep == 1) {
          System.arraycopy(source, from, values, to, count);
        } else {
          for (int q = 0; q < count; q++) {
            values[to + q] = source[from + q * columnStep];
          }
        }
      }
    }
    return this;
  }

  int rows() {
    return rows;
  }

  int columns() {
    return columns;
  }

  float[] values() {
    return values;
  }
}
