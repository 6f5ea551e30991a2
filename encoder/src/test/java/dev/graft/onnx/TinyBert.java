package dev.graft.onnx;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** A BERT of random weights, spelt as recent exporters spell it. */
final class TinyBert {
  static final int WIDTH = 16;

  private static final int HEADS = 4;

  private final GraphProto.Builder graph = GraphProto.newBuilder().setName("tiny");
  private final Random random = new Random(1);

  /** With {@code scaled}, the scores have a learnt factor a head, which plain attention lacks. */
  static ModelProto.Builder model(int pieces, boolean scaled) {
    TinyBert bert = new TinyBert();
    String x = bert.normalised(bert.node("Gather", bert.weights(pieces, WIDTH), "input_ids"));
    for (int layer = 0; layer < 3; layer++) {
      x = bert.normalised(bert.node("Add", bert.dense(bert.attention(x, scaled)), x));
      x = bert.normalised(bert.node("Add", bert.dense(bert.node("Relu", bert.dense(x))), x));
    }
    bert.graph
        .addInput(value("input_ids", DataType.INT64, 2))
        .addOutput(value(x, DataType.FLOAT, 3));
    ModelProto.Builder model = ModelProto.newBuilder().setIrVersion(8).setGraph(bert.graph);
    model.addOpsetImportBuilder().setVersion(18);
    return model;
  }

  private String attention(String x, boolean scaled) {
    String scores = node("MatMul", heads(x, 0, 2, 1, 3), heads(x, 0, 2, 3, 1));
    scores = node("Div", scores, constant(Tensors.of(new float[] {2})));
    if (scaled) {
      scores = node("Mul", scores, weights(1, HEADS, 1, 1));
    }
    String context = node("MatMul", node("Softmax", scores), heads(x, 0, 2, 1, 3));
    return node("Reshape", transposed(context, 0, 2, 1, 3), shape(1, -1, WIDTH));
  }

  private String heads(String x, long... order) {
    return transposed(node("Reshape", dense(x), shape(1, -1, HEADS, WIDTH / HEADS)), order);
  }

  private String transposed(String x, long... order) {
    String value = node("Transpose", x);
    graph
        .getNodeBuilder(graph.getNodeCount() - 1)
        .addAttributeBuilder()
        .setName("perm")
        .setType(AttributeProto.AttributeType.INTS)
        .addAllInts(boxed(order));
    return value;
  }

  private String dense(String x) {
    return node("Add", node("MatMul", x, weights(WIDTH, WIDTH)), weights(WIDTH));
  }

  private String normalised(String x) {
    float[] ones = new float[WIDTH];
    Arrays.fill(ones, 1);
    return node("LayerNormalization", x, constant(Tensors.of(ones, WIDTH)), weights(WIDTH));
  }

  private String weights(long... shape) {
    float[] values = new float[(int) Arrays.stream(shape).reduce(1, (a, b) -> a * b)];
    for (int i = 0; i < values.length; i++) {
      values[i] = random.nextFloat(-0.5f, 0.5f);
    }
    return constant(Tensors.of(values, shape));
  }

  private String shape(long... sizes) {
    return constant(
        TensorProto.newBuilder()
            .setDataType(DataType.INT64_VALUE)
            .addDims(sizes.length)
            .addAllInt64Data(boxed(sizes))
            .build());
  }

  private String constant(TensorProto tensor) {
    String name = "constant" + graph.getInitializerCount();
    graph.addInitializer(tensor.toBuilder().setName(name));
    return name;
  }

  private String node(String operator, String... inputs) {
    String name = "value" + graph.getNodeCount();
    graph.addNode(Graph.node(operator, name, inputs));
    return name;
  }

  private static ValueInfoProto value(String name, DataType type, int rank) {
    ValueInfoProto.Builder value = ValueInfoProto.newBuilder().setName(name);
    var tensor = value.getTypeBuilder().getTensorTypeBuilder().setElemType(type.getNumber());
    for (int axis = 0; axis < rank; axis++) {
      tensor.getShapeBuilder().addDimBuilder().setDimParam("axis" + axis);
    }
    return value.build();
  }

  private static List<Long> boxed(long... values) {
    return Arrays.stream(values).boxed().toList();
  }
}
