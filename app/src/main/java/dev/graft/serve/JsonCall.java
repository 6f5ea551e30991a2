package dev.graft.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import dev.graft.error.UsageException;
import dev.graft.format.DocumentFormat;
import dev.graft.format.Fields;
import dev.graft.format.Input;
import dev.graft.format.WholeText;
import dev.graft.job.Feed;
import dev.graft.learn.Progress;
import dev.graft.pipeline.Batches;
import dev.graft.text.Printable;
import io.javalin.http.Context;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One call of the JSON API: its fields, its text, and the warnings that its answer will carry. */
final class JsonCall implements Progress {
  private static final byte[] CLOSING = "]}".getBytes(UTF_8);
  private static final ObjectReader READER =
      Reply.JSON
          .reader()
          .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .with(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);

  /** The fields that give any call its input. */
  static final Map<String, JsonNodeType> INPUT =
      Map.of(
          "text",
          JsonNodeType.STRING,
          "from",
          JsonNodeType.STRING,
          "documents",
          JsonNodeType.ARRAY,
          "files",
          JsonNodeType.ARRAY,
          "text_field",
          JsonNodeType.STRING,
          "id_field",
          JsonNodeType.STRING);

  private final JsonNode fields;
  private final List<Input> inputs = new ArrayList<>();
  private final int maxText;
  private long textLength;
  private final List<String> warnings = new ArrayList<>();

  JsonCall(Context context, byte[] body, Map<String, JsonNodeType> own, ModelServer.Limits limits) {
    maxText = limits.maxBody();
    Map<String, JsonNodeType> allowed = new HashMap<>(own);
    allowed.putAll(INPUT);
    if (context.queryString() != null) {
      throw new UsageException("options go in the JSON body, not in the URL");
    }
    fields = parse(body, allowed);
    String named = get("from").asText(has("text") ? "text" : "auto");
    String from = named.equals("auto") ? null : named;
    if (has("text")) {
      inputs.add(Input.of("text", get("text").asText()).from(from));
    } else if (has("documents")) {
      // A line each, so that a message's line number is the document's.
      String lines =
          get("documents").valueStream().map(JsonNode::toString).collect(Collectors.joining("\n"));
      inputs.add(Input.of("documents", lines).withDocumentFormat(DocumentFormat.RECORDS));
    } else {
      get("files").forEach(file -> inputs.add(file(file).from(from).announcing(this::count)));
    }
    Fields names = new Fields(get("text_field").asText(null), get("id_field").asText(null));
    inputs.replaceAll(input -> input.withFields(names));
  }

  private static Input file(JsonNode file) {
    try {
      if (file.path("name").isTextual() && file.path("content").isTextual() && file.size() == 2) {
        return Input.of(
            file.path("name").asText(),
            new ByteArrayInputStream(file.path("content").binaryValue()));
      }
    } catch (IOException e) {
      throw new UsageException(
          Printable.quote(file.path("name").asText()) + ": its content is not Base64");
    }
    throw new UsageException(
        "each of 'files' must be an object with a 'name' and, in Base64, its 'content'");
  }

  /** Files are compressed, and memory is set aside only for a body's worth of text. */
  private void count(WholeText document) {
    textLength += document.text().length();
    if (textLength > maxText) {
      throw new UsageException(
          "the files have more than " + maxText + " characters of text; send less at once");
    }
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
    return Feed.of(new Batches(inputs, this));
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
    if (Stream.of("text", "documents", "files").filter(call::hasNonNull).count() != 1
        || (call.hasNonNull("files") && call.path("files").isEmpty())) {
      throw new UsageException(
          "the body must be a JSON object with the field 'text', or else 'documents' or 'files'");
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
