package dev.graft.onnx;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.graft.error.GraftException;
import dev.graft.format.Failures;
import dev.graft.text.Printable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;

/**
 * What {@code config.json} says of a model of the BERT, RoBERTa or XLM-RoBERTa family.
 *
 * @param firstPosition the row of a sequence's first piece in the table of positions
 * @param activation ONNX Runtime's operator
 */
record BertConfig(
    int pieces,
    int positions,
    int firstPosition,
    int types,
    int width,
    int hidden,
    int heads,
    int layers,
    float epsilon,
    String activation) {
  /** These count positions from after the padding piece's id. */
  private static final Set<String> ROBERTAS = Set.of("roberta", "xlm-roberta", "camembert");

  private static final Map<String, String> ACTIVATIONS =
      Map.of("gelu", "Gelu", "gelu_new", "FastGelu", "gelu_pytorch_tanh", "FastGelu");

  private static final int MOST_LAYERS = 96;

  /** What the file leaves out has the value that Transformers gives it. */
  static BertConfig read(Path file) {
    try {
      return of(new ObjectMapper().readTree(Files.readAllBytes(file)));
    } catch (JsonProcessingException e) {
      throw new GraftException(file + ": not valid JSON", e);
    } catch (IOException e) {
      throw Failures.cannot("read", file.toString(), e);
    } catch (IllegalArgumentException e) {
      throw new GraftException(file + ": " + e.getMessage(), e);
    }
  }

  private static BertConfig of(JsonNode json) {
    // The oldest BERTs name no type.
    String type = json.path("model_type").asText("bert");
    String activation = ACTIVATIONS.get(json.path("hidden_act").asText("gelu"));
    if (!(type.equals("bert") || ROBERTAS.contains(type))
        || activation == null
        || json.path("is_decoder").asBoolean()
        || !json.path("position_embedding_type").asText("absolute").equals("absolute")) {
      throw new IllegalArgumentException(
          "this model of type %s is no plain BERT, RoBERTa or XLM-RoBERTa; export it to ONNX, and name that folder"
              .formatted(Printable.quote(type)));
    }
    BertConfig config =
        new BertConfig(
            size(json, "vocab_size", -1),
            size(json, "max_position_embeddings", 512),
            type.equals("bert") ? 0 : json.path("pad_token_id").asInt(1) + 1,
            size(json, "type_vocab_size", 2),
            size(json, "hidden_size", 768),
            size(json, "intermediate_size", 3072),
            size(json, "num_attention_heads", 12),
            size(json, "num_hidden_layers", 12),
            (float) json.path("layer_norm_eps").asDouble(1e-12),
            activation);
    if (config.width % config.heads != 0
        || config.layers > MOST_LAYERS
        || config.firstPosition < 0
        || config.positions - config.firstPosition < BertGraph.POSITIONS) {
      throw new IllegalArgumentException(
          "its sizes do not fit together, or it reads fewer than %d pieces"
              .formatted(BertGraph.POSITIONS));
    }
    return config;
  }

  /** What decides the vectors besides the weights, for the encoder's hash. */
  String identity() {
    return " " + firstPosition + " " + heads + " " + Float.floatToIntBits(epsilon) + activation;
  }

  private static int size(JsonNode json, String key, int usual) {
    int size = json.has(key) ? json.path(key).asInt() : usual;
    if (size < 1) {
      throw new IllegalArgumentException(key + " must be a positive number");
    }
    return size;
  }
}
