package dev.graft.onnx;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.OperatorSetIdProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * An ONNX graph being rewritten. A rewrite defines a value anew, by name, and whatever the outputs
 * no longer need falls away.
 */
final class Graph {
  /** The domain of ONNX Runtime's own operators. */
  static final String RUNTIME_DOMAIN = "com.microsoft";

  private final GraphProto source;
  private final long opset;
  private final Map<String, NodeProto> producers = new HashMap<>();
  private final Map<String, TensorProto> constants = new HashMap<>();

  Graph(ModelProto model) {
    source = model.getGraph();
    opset =
        model.getOpsetImportList().stream()
            .filter(set -> set.getDomain().isEmpty())
            .mapToLong(OperatorSetIdProto::getVersion)
            .max()
            .orElse(0);
    source.getInitializerList().forEach(tensor -> constants.put(tensor.getName(), tensor));
    for (NodeProto node : source.getNodeList()) {
      if (node.getOpType().equals("Constant") && node.getAttribute(0).hasT()) {
        define(node.getOutput(0), node.getAttribute(0).getT());
      } else if (node.getOpType().equals("Identity") && constants.containsKey(node.getInput(0))) {
        define(node.getOutput(0), constant(node.getInput(0)).orElseThrow());
      } else {
        define(node);
      }
    }
  }

  static NodeProto.Builder node(String operator, String output, String... inputs) {
    return NodeProto.newBuilder()
        .setOpType(operator)
        .addOutput(output)
        .addAllInput(List.of(inputs));
  }

  static AttributeProto attribute(String name, long value) {
    return AttributeProto.newBuilder()
        .setName(name)
        .setType(AttributeProto.AttributeType.INT)
        .setI(value)
        .build();
  }

  /** The version of ONNX's operators that the graph is written in. */
  long opset() {
    return opset;
  }

  /** Makes a node the producer of its outputs, and returns the first one's name. */
  String define(NodeProto node) {
    node.getOutputList().forEach(output -> producers.put(output, node));
    return node.getOutput(0);
  }

  String define(String name, TensorProto constant) {
    constants.put(name, constant.toBuilder().setName(name).build());
    return name;
  }

  Optional<TensorProto> constant(String value) {
    return Optional.ofNullable(constants.get(value));
  }

  /** The node that computes a value, if its operator is one of these. */
  Optional<NodeProto> producer(String value, String... operators) {
    return Optional.ofNullable(producers.get(value))
        .filter(node -> List.of(operators).contains(node.getOpType()));
  }

  /** The producer of the first of a node's inputs that comes from one of these operators. */
  Optional<NodeProto> operand(NodeProto node, String... operators) {
    return node.getInputList().stream()
        .flatMap(input -> producer(input, operators).stream())
        .findFirst();
  }

  /** The first of a node's inputs that is a constant. */
  Optional<TensorProto> constantOperand(NodeProto node) {
    return node.getInputList().stream().flatMap(input -> constant(input).stream()).findFirst();
  }

  /** The nodes that some values need, each after its inputs, but none behind the known values. */
  List<NodeProto> nodesFor(List<String> values, String... known) {
    Set<String> entered = new HashSet<>(List.of(known));
    Set<String> left = new HashSet<>(entered);
    Set<NodeProto> order = new LinkedHashSet<>();
    Deque<String> stack = new ArrayDeque<>(values);
    while (!stack.isEmpty()) {
      String value = stack.element();
      NodeProto node = value.isEmpty() ? null : producers.get(value);
      if (node != null && entered.add(value)) {
        reads(node).stream().filter(input -> !entered.contains(input)).forEach(stack::push);
      } else if (left.add(stack.pop()) && node != null) {
        order.add(node);
      }
    }
    return List.copyOf(order);
  }

  /** The graph that computes one value, and holds nothing else. */
  GraphProto extract(ValueInfoProto output) {
    List<NodeProto> nodes = nodesFor(List.of(output.getName()));
    Set<String> read = new LinkedHashSet<>();
    nodes.forEach(node -> read.addAll(reads(node)));
    GraphProto.Builder graph =
        GraphProto.newBuilder().setName("encoder").addAllNode(nodes).addOutput(output);
    read.forEach(value -> constant(value).ifPresent(graph::addInitializer));
    source.getInputList().stream()
        .filter(input -> read.contains(input.getName()) && !constants.containsKey(input.getName()))
        .forEach(graph::addInput);
    return graph.build();
  }

  /** A node's inputs, and the values that the branches of an {@code If} read from around them. */
  private static Set<String> reads(NodeProto node) {
    Set<String> values = new LinkedHashSet<>(node.getInputList());
    for (AttributeProto attribute : node.getAttributeList()) {
      attribute.getG().getNodeList().forEach(inner -> values.addAll(reads(inner)));
    }
    return values;
  }
}
