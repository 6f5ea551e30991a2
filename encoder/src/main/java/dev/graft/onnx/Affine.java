package dev.graft.onnx;

import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import java.util.List;
import java.util.Optional;

/** {@code input * weights + bias}, with constant weights of one row an input. */
record Affine(String input, float[] weights, float[] bias) {
  /**
   * Without VNNI, x86 adds two products of an unsigned and a signed byte in 16 bits, and saturates.
   * With weights up to 64 it never does, so every CPU gets the same sums.
   */
  private static final int LARGEST_WEIGHT = 64;

  /** The projection that computes a value, if one does. */
  static Optional<Affine> of(Graph graph, String value) {
    Optional<NodeProto> sum = graph.producer(value, "Add");
    if (sum.isEmpty()) {
      return product(graph, value);
    }
    Optional<TensorProto> bias = graph.constantOperand(sum.get());
    if (bias.isEmpty() || bias.get().getDimsCount() != 1) {
      return Optional.empty();
    }
    return sum.get().getInputList().stream()
        .flatMap(input -> product(graph, input).stream())
        .filter(product -> product.columns() == bias.get().getDims(0))
        .map(product -> new Affine(product.input, product.weights, Tensors.values(bias.get())))
        .findFirst();
  }

  private static Optional<Affine> product(Graph graph, String value) {
    Optional<NodeProto> plain = graph.producer(value, "MatMul");
    if (plain.isPresent()) {
      return graph
          .constant(plain.get().getInput(1))
          .filter(Tensors::isFloatMatrix)
          .map(matrix -> unbiased(plain.get().getInput(0), matrix, Tensors.values(matrix)));
    }
    return graph.producer(value, "Mul").flatMap(scaling -> dequantised(graph, scaling));
  }

  /** Undoes ONNX Runtime's dynamic quantisation, whose weights may be of any range. */
  private static Optional<Affine> dequantised(Graph graph, NodeProto scaling) {
    Optional<NodeProto> product =
        graph.operand(scaling, "Cast").flatMap(cast -> graph.operand(cast, "MatMulInteger"));
    if (product.isEmpty() || product.get().getInputCount() != 4) {
      return Optional.empty();
    }
    Optional<NodeProto> rounding = graph.operand(product.get(), "DynamicQuantizeLinear");
    Optional<TensorProto> matrix = graph.constant(product.get().getInput(1));
    Optional<float[]> zeros = graph.constant(product.get().getInput(3)).map(Tensors::values);
    Optional<float[]> scales =
        graph.operand(scaling, "Mul").flatMap(graph::constantOperand).map(Tensors::values);
    if (rounding.isEmpty() || matrix.isEmpty() || zeros.isEmpty() || scales.isEmpty()) {
      return Optional.empty();
    }
    // There is one zero and one scale, either a column or in all.
    float[] zero = zeros.get();
    float[] scale = scales.get();
    float[] weights = Tensors.values(matrix.get());
    for (int i = 0; i < weights.length; i++) {
      weights[i] = (weights[i] - zero[i % zero.length]) * scale[i % scale.length];
    }
    return Optional.of(unbiased(rounding.get().getInput(0), matrix.get(), weights));
  }

  private static Affine unbiased(String input, TensorProto matrix, float[] weights) {
    return new Affine(input, weights, new float[Math.toIntExact(matrix.getDims(1))]);
  }

  /** Projections of one input and one shape as a single one, with their outputs side by side. */
  static Affine joined(List<Affine> parts) {
    Affine first = parts.get(0);
    int width = first.columns();
    float[] weights = new float[parts.size() * first.weights.length];
    float[] bias = new float[parts.size() * width];
    for (int p = 0; p < parts.size(); p++) {
      System.arraycopy(parts.get(p).bias, 0, bias, p * width, width);
      for (int row = 0; row < first.rows(); row++) {
        System.arraycopy(
            parts.get(p).weights, row * width, weights, row * bias.length + p * width, width);
      }
    }
    return new Affine(first.input, weights, bias);
  }

  int columns() {
    return bias.length;
  }

  int rows() {
    return weights.length / bias.length;
  }

  /** Defines a value as this projection in bytes, with one scale a column. */
  String defineQuantised(Graph graph, String value) {
    int columns = columns();
    float[] scales = new float[columns];
    for (int i = 0; i < weights.length; i++) {
      scales[i % columns] = Math.max(scales[i % columns], Math.abs(weights[i]) / LARGEST_WEIGHT);
    }
    byte[] rounded = new byte[weights.length];
    for (int i = 0; i < weights.length; i++) {
      rounded[i] = (byte) Math.round(weights[i] / scales[i % columns]);
    }
    return graph.define(
        Graph.node(
                "DynamicQuantizeMatMul",
                value,
                input,
                graph.define(value + "/weights", Tensors.of(rounded, rows(), columns)),
                graph.define(value + "/scales", Tensors.of(scales, columns)),
                "",
                graph.define(value + "/bias", Tensors.of(bias, columns)))
            .setDomain(Graph.RUNTIME_DOMAIN)
            .build());
  }
}
