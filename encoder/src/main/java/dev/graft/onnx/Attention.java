package dev.graft.onnx;

import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Replaces the fifty small operators of a layer's self-attention by three. On one short sentence,
 * the cost of starting each of them is much of the whole. No mask is needed, as nothing is padded.
 */
final class Attention {
  /** What plain attention and its padding mask are made of. Any other kind is left as it is. */
  private static final Set<String> PLAIN =
      Set.of(
          ("Add Cast Concat ConstantOfShape Div DynamicQuantizeLinear Equal Expand Gather Identity"
                  + " MatMul MatMulInteger Mul Reshape Shape Slice Softmax Sqrt Sub Transpose"
                  + " Unsqueeze Where")
              .split(" "));

  private Attention() {}

  /** Fuses the attention that ends in this node, if one does. */
  static void fuse(Graph graph, NodeProto last) {
    Optional<NodeProto> context =
        graph
            .producer(last.getOutput(0), "Reshape")
            .flatMap(merge -> graph.producer(merge.getInput(0), "Transpose"))
            .flatMap(transpose -> graph.operand(transpose, "MatMul"));
    Optional<NodeProto> scores =
        context
            .flatMap(product -> graph.operand(product, "Softmax"))
            .flatMap(softmax -> upstream(graph, softmax.getInput(0), "MatMul"));
    if (context.isEmpty() || scores.isEmpty()) {
      return;
    }
    List<NodeProto> splits =
        Stream.of(scores.get().getInput(0), scores.get().getInput(1), context.get().getInput(1))
            .flatMap(heads -> split(graph, heads).stream())
            .toList();
    List<Affine> parts =
        splits.stream().flatMap(split -> Affine.of(graph, split.getInput(0)).stream()).toList();
    if (parts.size() != 3 || !alike(parts) || !isPlain(graph, last, splits, parts.get(0).input())) {
      return;
    }
    int width = parts.get(0).columns();
    headSize(graph, splits.get(0))
        .filter(size -> size > 0 && width % size == 0)
        .ifPresent(size -> define(graph, last.getOutput(0), parts, width / size));
  }

  /**
   * Follows first inputs back to an operator, through scaling, masking and transposing but no bias.
   */
  private static Optional<NodeProto> upstream(Graph graph, String value, String operator) {
    return graph
        .producer(value, operator)
        .or(
            () ->
                graph
                    .producer(value, "Add", "Div", "Mul", "Transpose")
                    .filter(
                        step ->
                            !(step.getOpType().equals("Add")
                                && graph.constantOperand(step).isPresent()))
                    .flatMap(step -> upstream(graph, step.getInput(0), operator)));
  }

  /** The first of the reshapings that lead to a value: the one that makes heads. */
  private static Optional<NodeProto> split(Graph graph, String value) {
    return upstream(graph, value, "Reshape")
        .map(later -> split(graph, later.getInput(0)).orElse(later));
  }

  private static boolean alike(List<Affine> parts) {
    Affine first = parts.get(0);
    return parts.stream()
        .allMatch(part -> part.input().equals(first.input()) && part.columns() == first.columns());
  }

  private static boolean isPlain(
      Graph graph, NodeProto last, List<NodeProto> splits, String input) {
    String[] known =
        Stream.concat(Stream.of(input), splits.stream().map(split -> split.getInput(0)))
            .toArray(String[]::new);
    List<NodeProto> nodes = graph.nodesFor(List.of(last.getOutput(0)), known);
    return nodes.stream().allMatch(node -> PLAIN.contains(node.getOpType()))
        && nodes.stream()
            .flatMap(node -> node.getInputList().stream())
            .flatMap(value -> graph.constant(value).stream())
            .allMatch(constant -> Tensors.size(constant) <= 1 || isShape(constant));
  }

  /** Any other constant is learnt, such as a table of relative positions. */
  private static boolean isShape(TensorProto constant) {
    return constant.getDataType() == TensorProto.DataType.INT64_VALUE
        && constant.getDimsCount() == 1;
  }

  /** The last dimension of the shape that splits a projection into heads. */
  private static Optional<Integer> headSize(Graph graph, NodeProto split) {
    String shape = split.getInput(1);
    String end =
        graph
            .producer(shape, "Concat")
            .map(concat -> concat.getInput(concat.getInputCount() - 1))
            .map(size -> graph.producer(size, "Unsqueeze").map(n -> n.getInput(0)).orElse(size))
            .orElse(shape);
    return graph.constant(end).map(Tensors::values).map(sizes -> (int) sizes[sizes.length - 1]);
  }

  private static void define(Graph graph, String value, List<Affine> parts, int heads) {
    String joined = Affine.joined(parts).defineQuantised(graph, value + "/joined");
    String query = value + "/query";
    String key = value + "/key";
    String content = value + "/value";
    NodeProto.Builder split =
        Graph.node("Split", query, joined)
            .addOutput(key)
            .addOutput(content)
            .addAttribute(Graph.attribute("axis", 2));
    if (graph.opset() >= 18) {
      split.addAttribute(Graph.attribute("num_outputs", 3));
    }
    graph.define(split.build());
    define(graph, value, heads, query, key, content);
  }

  /** Defines a value as the attention over these queries, keys and values. */
  static String define(Graph graph, String value, int heads, String... inputs) {
    return graph.define(
        Graph.node("MultiHeadAttention", value, inputs)
            .setDomain(Graph.RUNTIME_DOMAIN)
            .addAttribute(Graph.attribute("num_heads", heads))
            .build());
  }
}
