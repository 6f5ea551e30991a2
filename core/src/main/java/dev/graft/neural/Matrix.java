package dev.graft.neural;

import dev.graft.math.Kernels;
import dev.graft.math.Panels;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;

/**
 * Weights as they run: packed for the way in which they are read, and read-only. A training run
 * works on copies of its own, which it changes through their {@link Parameter}s.
 */
public final class Matrix {
  /** How a matrix is read, which decides how it is packed and updated. */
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

  /** The weights of a {@link Use#PRODUCT}. */
  final Panels panels = new Panels(Kernels.get());

  /** Those of any other use: row by row, or for classes the transpose with padded rows. */
  final float[] packed;

  private final int rows;
  private final int columns;

  /** Takes over the values, which are row by row. */
  Matrix(Use use, int rows, int columns, float[] values) {
    this.use = use;
    this.rows = rows;
    this.columns = columns;
    packed =
        switch (use) {
          case PRODUCT -> new float[0];
          case CLASSES -> new float[columns * Kernels.get().padded(rows)];
          case ROWS, SPARSE -> values;
        };
    pack(values);
  }

  /** Weights drawn uniformly from -range to range. */
  public static Matrix random(
      Use use, int rows, int columns, double range, SplittableRandom random) {
    float[] values = new float[rows * columns];
    for (int i = 0; i < values.length; i++) {
      values[i] = (float) (range * (2 * random.nextDouble() - 1));
    }
    return new Matrix(use, rows, columns, values);
  }

  public static Matrix zeros(Use use, int rows, int columns) {
    return new Matrix(use, rows, columns, new float[rows * columns]);
  }

  /** The weights of a layer, initialised as by Glorot and Bengio (2010). */
  static Matrix glorot(int inputs, int outputs, SplittableRandom random) {
    return random(Use.PRODUCT, inputs, outputs, Math.sqrt(6.0 / (inputs + outputs)), random);
  }

  /**
   * A copy with more rows. Each new one starts as the old row that {@code origin} names for it, or
   * as zeros if that is -1.
   */
  public Matrix grown(int newRows, IntUnaryOperator origin) {
    float[] copy = Arrays.copyOf(values(), newRows * columns);
    for (int row = rows; row < newRows; row++) {
      int from = origin.applyAsInt(row);
      if (from >= 0) {
        System.arraycopy(copy, from * columns, copy, row * columns, columns);
      }
    }
    return new Matrix(use, newRows, columns, copy);
  }

  public Matrix copy() {
    return grown(rows, row -> -1);
  }

  public int rows() {
    return rows;
  }

  public int columns() {
    return columns;
  }

  /** The weights row by row: the packed array itself where that is how they run. */
  float[] values() {
    if (use != Use.CLASSES) {
      return use == Use.PRODUCT ? panels.toArray() : packed;
    }
    float[] values = new float[rows * columns];
    for (int i = 0; i < values.length; i++) {
      values[i] = packed[i % columns * (packed.length / columns) + i / columns];
    }
    return values;
  }

  /** Takes up the changes to an array that {@link #values} gave. */
  void pack(float[] values) {
    if (use == Use.PRODUCT) {
      panels.fill(rows, columns, values, 0, columns, 1);
    } else if (use == Use.CLASSES) {
      int stride = packed.length / columns;
      for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
          packed[column * stride + row] = values[row * columns + column];
        }
      }
    }
  }

  public void write(SectionWriter out) {
    out.writeInt(columns);
    out.writeFloats(values());
  }

  /** Reads a matrix that must have this many rows. */
  public static Matrix read(SectionReader in, Use use, int rows) {
    int columns = in.readInt();
    float[] values = in.readFloats();
    in.require(
        rows > 0 && columns > 0 && columns <= MAX_COLUMNS && (long) rows * columns == values.length,
        "a matrix has the wrong size");
    return new Matrix(use, rows, columns, values);
  }

  /** Reads a matrix that must have this shape. */
  public static Matrix read(SectionReader in, Use use, int rows, int columns) {
    Matrix matrix = read(in, use, rows);
    in.require(matrix.columns == columns, "a matrix has the wrong size");
    return matrix;
  }
}
