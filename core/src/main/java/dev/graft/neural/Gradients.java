package dev.graft.neural;

import static java.util.Objects.requireNonNull;

import dev.graft.math.Kernels;
import dev.graft.math.Panels;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;

/** A shard's sums of gradients, one for each matrix. Threads may add to different ones at once. */
public final class Gradients {
  private static final Kernels KERNELS = Kernels.get();

  private static final ThreadLocal<Panels> SCRATCH =
      ThreadLocal.withInitial(() -> new Panels(KERNELS));

  private record Sum(Parameter parameter, float[] values, BitSet touched) {}

  private final IdentityHashMap<Matrix, Sum> sums = new IdentityHashMap<>();

  Gradients(List<Parameter> parameters) {
    for (Parameter each : parameters) {
      sums.put(each.matrix, new Sum(each, new float[each.values.length], new BitSet()));
    }
  }

  /** The gradient of a matrix, row by row. */
  public float[] of(Matrix matrix) {
    return requireNonNull(sums.get(matrix)).values;
  }

  /** The rows of a sparse matrix that have a gradient. */
  BitSet touched(Matrix matrix) {
    return requireNonNull(sums.get(matrix)).touched;
  }

  Parameter parameter(Matrix matrix) {
    return requireNonNull(sums.get(matrix)).parameter;
  }

  /** Adds to the gradient of one row. */
  void addRow(Matrix matrix, int row, float[] from, int off) {
    KERNELS.add(from, off, of(matrix), row * matrix.columns(), matrix.columns());
    if (matrix.use == Matrix.Use.SPARSE) {
      touched(matrix).set(row);
    }
  }

  /** Adds Xᵀ dY, the gradient of W in Y = X W, over this many rows. */
  void addProduct(Matrix w, int rows, float[] x, float[] dy) {
    Panels scratch = SCRATCH.get().fill(rows, w.columns(), dy, 0, w.columns(), 1);
    KERNELS.multiply(w.rows(), x, 0, 1, w.rows(), scratch, of(w), 0, w.columns());
  }
}
