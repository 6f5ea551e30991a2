package dev.graft.onnx;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import java.util.Optional;

/** A layer normalisation of {@code input}, with the names of its constant gain and bias. */
record Normalisation(String input, String gain, String bias, float epsilon) {
  private static final float DEFAULT_EPSILON = 1e-5f;
  private static final String FUSED = "SkipLayerNormalization";

  /** Whether a node ends a normalisation, in a plain graph or in one that a tool has optimised. */
  static boolean endsIn(Graph graph, NodeProto node) {
    // DeBERTa also normalises a constant, its table of relative positions.
    return of(graph, node)
        .map(found -> graph.constant(found.input).isEmpty())
        .orElse(node.getOpType().endsWith("LayerNormalization"));
  }

  /** The normalisation that ends in this node, if one does. */
  static Optional<Normalisation> of(Graph graph, NodeProto last) {
    if (last.getOpType().equals("LayerNormalization") && last.getInputCount() == 3) {
      float epsilon =
          last.getAttributeList().stream()
              .filter(attribute -> attribute.getName().equals("epsilon"))
              .map(AttributeProto::getF)
              .findFirst()
              .orElse(DEFAULT_EPSILON);
      return Optional.of(
          new Normalisation(last.getInput(0), last.getInput(1), last.getInput(2), epsilon));
    }
    // Before opset 17, it is spelt (x - mean(x)) / sqrt(variance + epsilon) * gain + bias.
    Optional<NodeProto> shift = graph.producer(last.getOutput(0), "Add");
    Optional<NodeProto> scaling = shift.flatMap(node -> graph.operand(node, "Mul"));
    Optional<NodeProto> ratio = scaling.flatMap(node -> graph.operand(node, "Div"));
    Optional<NodeProto> centring = ratio.flatMap(node -> graph.operand(node, "Sub"));
    Optional<TensorProto> bias = shift.flatMap(graph::constantOperand);
    Optional<TensorProto> gain = scaling.flatMap(graph::constantOperand);
    Optional<TensorProto> epsilon =
        ratio
            .flatMap(node -> graph.operand(node, "Sqrt"))
            .flatMap(node -> graph.operand(node, "Add"))
            .flatMap(graph::constantOperand);
    if (centring.isEmpty() || bias.isEmpty() || gain.isEmpty() || epsilon.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        new Normalisation(
            centring.get().getInput(0),
            gain.get().getName(),
            bias.get().getName(),
            Tensors.values(epsilon.get())[0]));
  }

  /**
   * Defines a value as this normalisation together with the residual sum before it. ONNX Runtime
   * does the two in a third of the time that it takes for a normalisation alone.
   */
  void fuse(Graph graph, String value) {
    Optional<NodeProto> sum = graph.producer(input, "Add");
    if (sum.isEmpty()
        || sum.get().getInputList().stream().allMatch(i -> Affine.of(graph, i).isEmpty())) {
      return;
    }
    ofSum(graph, value, epsilon, sum.get().getInput(0), sum.get().getInput(1), gain, bias);
  }

  /** Defines a value as the normalised sum of the first two inputs, with a gain and a bias. */
  static String ofSum(Graph graph, String value, float epsilon, String... inputs) {
    return graph.define(
        Graph.node(FUSED, value, inputs)
            .setDomain(Graph.RUNTIME_DOMAIN)
            .addAttribute(
                AttributeProto.newBuilder()
                    .setName("epsilon")
                    .setType(AttributeProto.AttributeType.FLOAT)
                    .setF(epsilon))
            .build());
  }
}
