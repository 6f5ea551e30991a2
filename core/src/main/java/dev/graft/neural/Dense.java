package dev.graft.neural;

import dev.graft.math.Kernels;
import dev.graft.math.Panels;
import dev.graft.store.SectionReader;
import java.util.List;
import java.util.SplittableRandom;

/** An affine layer, Y = X W + b, over many rows at once. */
public record Dense(Matrix weights, Matrix bias) implements Layer {
  private static final Kernels KERNELS = Kernels.get();

  public static Dense random(int inputs, int outputs, SplittableRandom random) {
    return new Dense(
        Matrix.glorot(inputs, outputs, random), Matrix.zeros(Matrix.Use.ROWS, 1, outputs));
  }

  public static Dense zeros(int inputs, int outputs) {
    return new Dense(
        Matrix.zeros(Matrix.Use.PRODUCT, inputs, outputs),
        Matrix.zeros(Matrix.Use.ROWS, 1, outputs));
  }

  public int inputs() {
    return weights.rows();
  }

  public int outputs() {
    return weights.columns();
  }

  public float[] forward(int rows, float[] x, Buffer out) {
    int outputs = outputs();
    float[] y = out.room(rows * outputs);
    for (int row = 0; row < rows; row++) {
      System.arraycopy(bias.packed, 0, y, row * outputs, outputs);
    }
    KERNELS.multiply(rows, x, 0, inputs(), 1, weights.panels, y, 0, outputs);
    return y;
  }

  /** Adds the gradients of the weights to {@code gradients}, and that of X to {@code dx}. */
  public void backward(int rows, float[] x, float[] dy, float[] dx, Gradients gradients) {
    backward(rows, x, dy, gradients);
    addInputGradient(0, rows, dy, dx, gradients);
  }

  /** Adds the gradient of some rows of X to {@code dx}. */
  void addInputGradient(int from, int to, float[] dy, float[] dx, Gradients gradients) {
    Panels transposed = gradients.parameter(weights).transposed;
    KERNELS.multiply(
        to - from, dy, from * outputs(), outputs(), 1, transposed, dx, from * inputs(), inputs());
  }

  /** The same for a layer whose input is fixed. */
  public void backward(int rows, float[] x, float[] dy, Gradients gradients) {
    gradients.addProduct(weights, rows, x, dy);
    for (int row = 0; row < rows; row++) {
      gradients.addRow(bias, 0, dy, row * outputs());
    }
  }

  public Dense copy() {
    return new Dense(weights.copy(), bias.copy());
  }

  @Override
  public List<Matrix> matrices() {
    return List.of(weights, bias);
  }

  public static Dense read(SectionReader in, int inputs) {
    Matrix weights = Matrix.read(in, Matrix.Use.PRODUCT, inputs);
    return new Dense(weights, Matrix.read(in, Matrix.Use.ROWS, 1, weights.columns()));
  }
}
