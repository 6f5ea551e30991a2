package dev.graft.onnx;

import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.OperatorSetIdProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorShapeProto;
import ai.onnx.proto.OnnxMl.TypeProto;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import java.util.Arrays;
import java.util.List;

/**
 * Turns an exported transformer into the graph that Graft runs: cut after the last layer used, with
 * its weights in bytes. This is plain Java, so every platform prepares the same graph.
 */
final class Preparation {
  static final String OUTPUT = "graft/vectors";

  /** The rows of a vocabulary; tables of positions and of token types have fewer. */
  private static final int LARGE_TABLE = 1000;

  private Preparation() {}

  /** The model whose one output joins those at these depths, which count twelfths of the whole. */
  static ModelProto prepare(ModelProto model, int[] depths) {
    Graph graph = new Graph(model);
    // Exporters agree on no names. One normalisation follows the embeddings, and a layer has two.
    List<String> normalised =
        graph
            .nodesFor(
                model.getGraph().getOutputList().stream().map(ValueInfoProto::getName).toList())
            .stream()
            .filter(node -> Normalisation.endsIn(graph, node))
            .map(node -> node.getOutput(0))
            .toList();
    if (model.getGraph().getInputList().stream().anyMatch(Preparation::hasFixedLength)) {
      throw new IllegalArgumentException(
          "it takes sentences of one length; export it with dynamic axes");
    }
    int layers = (normalised.size() - 1) / 2;
    if (layers < 1) {
      throw new IllegalArgumentException("it has no transformer layers");
    }
    String[] chosen =
        Arrays.stream(depths)
            .map(twelfths -> (twelfths * 2 * layers + 11) / 12)
            .distinct()
            .mapToObj(normalised::get)
            .toArray(String[]::new);
    join(graph, chosen);
    List<String> output = List.of(OUTPUT);
    graph.nodesFor(output).forEach(node -> Attention.fuse(graph, node));
    graph
        .nodesFor(output)
        .forEach(
            node -> Normalisation.of(graph, node).ifPresent(n -> n.fuse(graph, node.getOutput(0))));
    quantise(graph, graph.nodesFor(output));
    return extract(model, graph);
  }

  /** Defines the output as these values side by side. */
  static void join(Graph graph, String... values) {
    graph.define(
        Graph.node("Concat", OUTPUT, values).addAttribute(Graph.attribute("axis", 2)).build());
  }

  /** The model with a graph that computes the output, and holds nothing else. */
  static ModelProto extract(ModelProto model, Graph graph) {

    TypeProto.Builder floats = TypeProto.newBuilder();
    floats.getTensorTypeBuilder().setElemType(TensorProto.DataType.FLOAT_VALUE);
    ModelProto.Builder prepared =
        model.toBuilder()
            // From version 4 on, constants need not be listed among the inputs.
            .setIrVersion(Math.max(4, model.getIrVersion()))
            .setGraph(
                graph.extract(ValueInfoProto.newBuilder().setName(OUTPUT).setType(floats).build()));
    if (model.getOpsetImportList().stream()
        .noneMatch(set -> set.getDomain().equals(Graph.RUNTIME_DOMAIN))) {
      prepared.addOpsetImport(
          OperatorSetIdProto.newBuilder().setDomain(Graph.RUNTIME_DOMAIN).setVersion(1));
    }
    return prepared.build();
  }

  private static boolean hasFixedLength(ValueInfoProto input) {
    TensorShapeProto shape = input.getType().getTensorType().getShape();
    return input.getName().equals("input_ids")
        && shape.getDimCount() == 2
        && shape.getDim(1).getDimValue() > 0;
  }

  /** Goes backwards, so that a product is found together with the bias that follows it. */
  private static void quantise(Graph graph, List<NodeProto> nodes) {
    for (int i = nodes.size() - 1; i >= 0; i--) {
      NodeProto node = nodes.get(i);
      String value = node.getOutput(0);
      Affine.of(graph, value).ifPresent(projection -> projection.defineQuantised(graph, value));
      if (node.getOpType().equals("Gather")
          && node.getAttributeList().stream().allMatch(axis -> axis.getI() == 0)) {
        graph
            .constant(node.getInput(0))
            .filter(table -> Tensors.isFloatMatrix(table) && table.getDims(0) >= LARGE_TABLE)
            .ifPresent(
                table ->
                    defineQuantised(
                        graph,
                        value,
                        Tensors.values(table),
                        (int) table.getDims(1),
                        node.getInput(1)));
      }
    }
  }

  /** The table of pieces is most of the file. In bytes, with one scale a row, it loads sooner. */
  static void defineQuantised(Graph graph, String value, float[] values, int width, String ids) {
    int rows = values.length / width;
    float[] scales = new float[rows];
    byte[] rounded = new byte[values.length];
    for (int row = 0; row < rows; row++) {
      for (int i = row * width; i < (row + 1) * width; i++) {
        scales[row] = Math.max(scales[row], Math.abs(values[i]) / Byte.MAX_VALUE);
      }
      for (int i = row * width; i < (row + 1) * width; i++) {
        rounded[i] = (byte) Math.round(values[i] / scales[row]);
      }
    }
    String bytes = lookUp(graph, value + "/bytes", Tensors.of(rounded, rows, width), ids);
    String scale = lookUp(graph, value + "/scale", Tensors.of(scales, rows, 1), ids);
    String floats =
        graph.define(
            Graph.node("Cast", value + "/floats", bytes)
                .addAttribute(Graph.attribute("to", TensorProto.DataType.FLOAT_VALUE))
                .build());
    graph.define(Graph.node("Mul", value, floats, scale).build());
  }

  private static String lookUp(Graph graph, String value, TensorProto table, String ids) {
    return graph.define(
        Graph.node("Gather", value, graph.define(value + "/table", table), ids).build());
  }
}
