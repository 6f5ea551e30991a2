package dev.graft.learn.neural;

import dev.graft.math.Kernels;
import dev.graft.math.Panels;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;

/** A matrix of weights, row by row. It changes only in training. */
public final class Parameter {
  /** How a parameter is read, which decides how it is cached and updated. */
  public enum Use {
    /** The right operand of matrix products. */
    PRODUCT,
    /** Read row by row, with nearly every row in every mini-batch. */
    ROWS,
    /** An output layer with a row for each class, whose input is mostly zero. */
    CLASSES,
    /** A large table of which a mini-batch reads few rows. */
    SPARSE
  }

  /** The widest layer in a model file. Scratch space is a batch's words times this. */
  private static final int MAX_COLUMNS = 4096;

  final Use use;
  final Panels panels = new Panels(Kernels.get());
  final Panels transposed = new Panels(Kernels.get());
  private final int rows;
  private final int columns;
  private final float[] values;

  /** For {@link Use#CLASSES}: the transpose, with padded rows. */
  final float[] byInput;

  private Parameter(Use use, int rows, int columns, float[] values) {
    this.use = use;
    this.rows = rows;
    this.columns = columns;
    this.values = values;
    byInput = new float[use == Use.CLASSES ? columns * Kernels.get().padded(rows) : 0];
    refresh(false);
  }

  /** Weights drawn uniformly from -range to range. */
  public static Parameter random(
      Use use, int rows, int columns, double range, SplittableRandom random) {
    float[] values = new float[rows * columns];
    for (int i = 0; i < values.length; i++) {
      values[i] = (float) (range * (2 * random.nextDouble() - 1));
    }
    return new Parameter(use, rows, columns, values);
  }

  public static Parameter zeros(Use use, int rows, int columns) {
    return new Parameter(use, rows, columns, new float[rows * columns]);
  }

  /** The weights of a layer, initialised as by Glorot and Bengio (2010). */
  public static Parameter glorot(int inputs, int outputs, SplittableRandom random) {
    return random(Use.PRODUCT, inputs, outputs, Math.sqrt(6.0 / (inputs + outputs)), random);
  }

  /**
   * A copy with more rows. Each new one starts as the old row that {@code origin} names for it, or
   * as zeros if that is -1.
   */
  public Parameter grown(int newRows, IntUnaryOperator origin) {
    float[] copy = new float[newRows * columns];
    for (int row = 0; row < newRows; row++) {
      int from = row < rows ? row : origin.applyAsInt(row);
      if (from >= 0) {
        System.arraycopy(values, from * columns, copy, row * columns, columns);
      }
    }
    return new Parameter(use, newRows, columns, copy);
  }

  public Parameter copy() {
    return new Parameter(use, rows, columns, values.clone());
  }

  /** Keeps only a share of each weight's distance from another parameter of the same shape. */
  public void interpolate(Parameter origin, float share) {
    for (int i = 0; i < values.length; i++) {
      values[i] = origin.values[i] + share * (values[i] - origin.values[i]);
    }
    refresh(false);
  }

  public int rows() {
    return rows;
  }

  public int columns() {
    return columns;
  }

  /** The weights themselves, not a copy. */
  public float[] values() {
    return values;
  }

  /** Rounds the weights to bfloat16, which costs no accuracy and halves them in a model file. */
  public void round() {
    for (int i = 0; i < values.length; i++) {
      values[i] = Float.intBitsToFloat((Float.floatToRawIntBits(values[i]) + 0x8000) & 0xFFFF0000);
    }
    refresh(false);
  }

  /** Rebuilds the caches after the values have changed; only gradients need the transpose. */
  public void refresh(boolean forGradients) {
    if (use == Use.PRODUCT) {
      panels.fill(rows, columns, values, 0, columns, 1);
      if (forGradients) {
        transposed.fill(columns, rows, values, 0, 1, columns);
      }
    } else if (use == Use.CLASSES) {
      int stride = Kernels.get().padded(rows);
      for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
          byInput[column * stride + row] = values[row * columns + column];
        }
      }
    }
  }

  public void write(SectionWriter out) {
    out.writeInt(columns);
    out.writeFloats(values);
  }

  /** Reads a parameter that must have this many rows. */
  public static Parameter read(SectionReader in, Use use, int rows) {
    int columns = in.readInt();
    float[] values = in.readFloats();
    in.require(
        rows > 0 && columns > 0 && columns <= MAX_COLUMNS && (long) rows * columns == values.length,
        "a matrix has the wrong size");
    return new Parameter(use, rows, columns, values);
  }

  /** Reads a parameter that must have this shape. */
  public static Parameter read(SectionReader in, Use use, int rows, int columns) {
    Parameter parameter = read(in, use, rows);
    in.require(parameter.columns == columns, "a matrix has the wrong size");
    return parameter;
  }
}
