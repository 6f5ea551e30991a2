package dev.graft.neural;

import dev.graft.math.Kernels;
import java.util.Arrays;

/** A reusable list of rows of a table: a layer's input that is all ones and zeros. */
public final class RowSum {
  private static final Kernels KERNELS = Kernels.get();

  private final int width;
  private int[] starts = new int[0];
  private float[] ones = new float[0];
  private int count;

  public RowSum(int width) {
    this.width = width;
  }

  public void clear() {
    count = 0;
  }

  public void add(int row) {
    if (count == starts.length) {
      starts = Arrays.copyOf(starts, 2 * count + 32);
      ones = new float[starts.length];
      Arrays.fill(ones, 1);
    }
    starts[count++] = row * width;
  }

  /** Adds the listed rows of a table to y. */
  public void addTo(float[] table, float[] y) {
    KERNELS.addRows(count, starts, ones, table, y, 0, width);
  }

  public void addTo(Matrix table, float[] y) {
    addTo(table.packed, y);
  }

  /** Adds the gradient of the sum to each listed row of the table's gradient. */
  public void spread(float[] dy, float[] dTable) {
    for (int i = 0; i < count; i++) {
      KERNELS.add(dy, 0, dTable, starts[i], width);
    }
  }
}
