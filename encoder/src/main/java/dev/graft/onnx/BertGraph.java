package dev.graft.onnx;

import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Builds the graph that Graft runs straight from a BERT's weights, with no export in between. */
final class BertGraph {
  /** A window of pieces and its frame need no more. */
  static final int POSITIONS = 128;

  private static final String PIECES = "embeddings.word_embeddings.weight";
  private static final int OPSET = 17;
  private static final int BLOCK = 128;

  // In MatMulNBits: the byte that stands for zero, and the level at which inputs are rounded too.
  private static final int ZERO = 128;
  private static final int INPUTS_IN_BYTES = 4;

  private final BertConfig config;
  private final Safetensors weights;
  private final String prefix;
  private final Graph graph;

  private BertGraph(BertConfig config, Safetensors weights, Graph graph) {
    this.config = config;
    this.weights = weights;
    this.graph = graph;
    // A model with a head has its encoder under "bert." or "roberta.".
    String table = weights.ending(PIECES).orElse(PIECES);
    prefix = table.substring(0, table.length() - PIECES.length());
  }

  /** The model whose output is made of those of these layers. */
  static ModelProto build(BertConfig config, Safetensors weights, Layers layers)
      throws IOException {
    ModelProto.Builder empty = ModelProto.newBuilder();
    empty.addOpsetImportBuilder().setVersion(OPSET);
    for (String input : List.of("input_ids", "position_ids")) {
      empty
          .getGraphBuilder()
          .addInputBuilder()
          .setName(input)
          .getTypeBuilder()
          .getTensorTypeBuilder()
          .setElemType(TensorProto.DataType.INT64_VALUE);
    }
    BertGraph bert = new BertGraph(config, weights, new Graph(empty.build()));
    List<String> outputs = new ArrayList<>(List.of(bert.embeddings()));
    List<String> means = new ArrayList<>();
    for (List<Integer> run : layers.runs(config.layers())) {
      while (outputs.size() <= run.get(run.size() - 1)) {
        int layer = outputs.size() - 1;
        outputs.add(bert.layer("encoder.layer." + layer + ".", outputs.get(layer)));
      }
      String[] parts = run.stream().map(outputs::get).toArray(String[]::new);
      means.add(
          parts.length == 1
              ? parts[0]
              : bert.graph.define(Graph.node("Mean", "mean." + means.size(), parts).build()));
    }
    Preparation.join(bert.graph, means.toArray(String[]::new));
    return Preparation.extract(empty.build(), bert.graph);
  }

  private String embeddings() throws IOException {
    int width = config.width();
    Preparation.defineQuantised(
        graph, "pieces", weights.read(prefix + PIECES, config.pieces(), width), width, "input_ids");
    float[] all =
        weights.read(prefix + "embeddings.position_embeddings.weight", config.positions(), width);
    float[] types =
        weights.read(prefix + "embeddings.token_type_embeddings.weight", config.types(), width);
    // Every piece is of the first type.
    float[] used = new float[POSITIONS * width];
    for (int i = 0; i < used.length; i++) {
      used[i] = all[config.firstPosition() * width + i] + types[i % width];
    }
    String table = graph.define("positions/table", Tensors.of(used, POSITIONS, width));
    graph.define(Graph.node("Gather", "positions", table, "position_ids").build());
    return normalised("embeddings.LayerNorm", "pieces", "positions");
  }

  private String layer(String name, String input) throws IOException {
    int width = config.width();
    String context =
        Attention.define(
            graph,
            name + "context",
            config.heads(),
            dense(name + "attention.self.query", input, width, width),
            dense(name + "attention.self.key", input, width, width),
            dense(name + "attention.self.value", input, width, width));
    String attended =
        normalised(
            name + "attention.output.LayerNorm",
            dense(name + "attention.output.dense", context, width, width),
            input);
    String hidden =
        graph.define(
            Graph.node(
                    config.activation(),
                    name + "hidden",
                    dense(name + "intermediate.dense", attended, width, config.hidden()))
                .setDomain(Graph.RUNTIME_DOMAIN)
                .build());
    return normalised(
        name + "output.LayerNorm",
        dense(name + "output.dense", hidden, config.hidden(), width),
        attended);
  }

  /**
   * A projection in bytes, with a scale for each block of a row's weights and of a piece's inputs.
   * These encoders have a few huge activations, and one scale for all would round the others away.
   */
  private String dense(String name, String input, int inputs, int outputs) throws IOException {
    float[] values = weights.read(prefix + name + ".weight", outputs, inputs);
    int blocks = (inputs + BLOCK - 1) / BLOCK;
    float[] scales = new float[outputs * blocks];
    byte[] rounded = new byte[Math.multiplyExact(scales.length, BLOCK)];
    Arrays.fill(rounded, (byte) ZERO);
    for (int block = 0; block < scales.length; block++) {
      int from = block / blocks * inputs + block % blocks * BLOCK;
      int size = Math.min(BLOCK, inputs - block % blocks * BLOCK);
      float largest = 0;
      for (int i = 0; i < size; i++) {
        largest = Math.max(largest, Math.abs(values[from + i]));
      }
      scales[block] = largest / Byte.MAX_VALUE;
      for (int i = 0; i < size; i++) {
        rounded[block * BLOCK + i] = (byte) (ZERO + Math.round(values[from + i] / scales[block]));
      }
    }
    TensorProto unsigned =
        Tensors.of(rounded, outputs, blocks, BLOCK).toBuilder()
            .setDataType(TensorProto.DataType.UINT8_VALUE)
            .build();
    return graph.define(
        Graph.node(
                "MatMulNBits",
                name,
                input,
                graph.define(name + "/weights", unsigned),
                graph.define(name + "/scales", Tensors.of(scales, outputs, blocks)),
                "",
                "",
                vector(name + ".bias", outputs))
            .setDomain(Graph.RUNTIME_DOMAIN)
            .addAttribute(Graph.attribute("K", inputs))
            .addAttribute(Graph.attribute("N", outputs))
            .addAttribute(Graph.attribute("bits", Byte.SIZE))
            .addAttribute(Graph.attribute("block_size", BLOCK))
            .addAttribute(Graph.attribute("accuracy_level", INPUTS_IN_BYTES))
            .build());
  }

  private String normalised(String name, String first, String second) throws IOException {
    // Checkpoints that came from TensorFlow have its names.
    boolean old = weights.has(prefix + name + ".gamma");
    String gain = vector(name + (old ? ".gamma" : ".weight"), config.width());
    String bias = vector(name + (old ? ".beta" : ".bias"), config.width());
    return Normalisation.ofSum(graph, name, config.epsilon(), first, second, gain, bias);
  }

  private String vector(String name, int size) throws IOException {
    return graph.define(name, Tensors.of(weights.read(prefix + name, size), size));
  }
}
