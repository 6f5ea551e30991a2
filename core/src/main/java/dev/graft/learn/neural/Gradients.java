package dev.graft.learn.neural;

import static java.util.Objects.requireNonNull;

import dev.graft.math.Kernels;
import dev.graft.math.Panels;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;

/** One thread's sums of gradients, one for each parameter of a network. */
public final class Gradients {
  private static final Kernels KERNELS = Kernels.get();

  private final IdentityHashMap<Parameter, float[]> sums = new IdentityHashMap<>();
  private final IdentityHashMap<Parameter, BitSet> touched = new IdentityHashMap<>();
  private final Panels scratch = new Panels(KERNELS);

  public Gradients(List<Parameter> parameters) {
    for (Parameter parameter : parameters) {
      sums.put(parameter, new float[parameter.values().length]);
      touched.put(parameter, new BitSet());
    }
  }

  /** The gradient of a parameter, laid out as its values. */
  public float[] of(Parameter parameter) {
    return requireNonNull(sums.get(parameter));
  }

  /** The rows of a sparse parameter that have a gradient. */
  BitSet touched(Parameter parameter) {
    return requireNonNull(touched.get(parameter));
  }

  /** Adds to the gradient of one row. */
  public void addRow(Parameter parameter, int row, float[] from, int off) {
    int columns = parameter.columns();
    KERNELS.add(from, off, of(parameter), row * columns, columns);
    if (parameter.use == Parameter.Use.SPARSE) {
      touched(parameter).set(row);
    }
  }

  /** Adds Xᵀ dY, the gradient of W in Y = X W, over this many rows. */
  void addProduct(Parameter w, int rows, float[] x, int xRow, float[] dy) {
    int columns = w.columns();
    scratch.fill(rows, columns, dy, 0, columns, 1);
    KERNELS.multiply(w.rows(), x, 0, 1, xRow, scratch, of(w), 0, columns);
  }
}
