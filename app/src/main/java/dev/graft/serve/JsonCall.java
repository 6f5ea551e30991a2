package dev.graft.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import dev.graft.error.UsageException;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.job.Feed;
import dev.graft.learn.Progress;
import dev.graft.pipeline.Batches;
import io.javalin.http.Context;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** One call of the JSON API: its fields, its text, and the warnings that its answer will carry. */
final class JsonCall implements Progress {
  private static final byte[] CLOSING = "]}".getBytes(UTF_8);
  private static final ObjectReader READER =
      Reply.JSON
          .reader()
          .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .with(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);

  private final JsonNode fields;
  private final @Nullable Format from;
  private final List<String> warnings = new ArrayList<>();

  JsonCall(Context context, byte[] body, Map<String, JsonNodeType> allowed) {
    if (context.queryString() != null) {
      throw new UsageException("options go in the JSON body, not in the URL");
    }
    fields = parse(body, allowed);
    String named = get("from").asText("text");
    from = named.equals("auto") ? null : Format.named(named);
  }

  JsonNode get(String field) {
    return fields.path(field);
  }

  boolean has(String field) {
    return fields.hasNonNull(field);
  }

  List<String> strings(String field) {
    return get(field).valueStream().map(JsonNode::asText).toList();
  }

  Feed open() {
    return Feed.of(
        new Batches(List.of(Input.of("text", get("text").asText()).withFormat(from)), this));
  }

  @Override
  public void note(String message) {
    warnings.add(message);
  }

  /** The file that {@code to} asks for, or else its JSON Lines as an array under a key. */
  Reply answer(String key, byte[] bytes) {
    if (!has("to")) {
      return new Reply(Reply.JSON_TYPE, joined(key, bytes), warnings);
    }
    return new Reply(
        get("to").asText().strip().equalsIgnoreCase("svg") ? "image/svg+xml" : "text/plain",
        bytes,
        warnings);
  }

  private static JsonNode parse(byte[] body, Map<String, JsonNodeType> allowed) {
    JsonNode call;
    try {
      call = READER.readTree(body);
    } catch (IOException e) {
      throw new UsageException(
          "the body is not JSON: " + String.valueOf(e.getMessage()).split("\n| \\(|: ", 2)[0]);
    }
    for (Map.Entry<String, JsonNode> field : call.properties()) {
      JsonNodeType type = allowed.get(field.getKey());
      if (type == null) {
        throw UdpipeOption.unsupported(
            "the field", field.getKey(), new TreeSet<>(allowed.keySet()));
      }
      if (!field.getValue().isNull() && field.getValue().getNodeType() != type) {
        throw new UsageException(
            "'%s' must be a JSON %s"
                .formatted(field.getKey(), type.name().toLowerCase(Locale.ROOT)));
      }
    }
    if (!call.hasNonNull("text")) {
      throw new UsageException("the body must be a JSON object with the field 'text'");
    }
    return call;
  }

  /** JSON Lines as one object. JSON escapes every line feed but those that end the lines. */
  private static byte[] joined(String key, byte[] lines) {
    byte[] opening = ("{\"" + key + "\":[").getBytes(UTF_8);
    int length = Math.max(0, lines.length - 1);
    for (int i = 0; i < length; i++) {
      if (lines[i] == '\n') {
        lines[i] = ',';
      }
    }
    return ByteBuffer.allocate(opening.length + length + CLOSING.length)
        .put(opening)
        .put(lines, 0, length)
        .put(CLOSING)
        .array();
  }
}
