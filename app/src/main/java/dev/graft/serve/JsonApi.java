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
import dev.graft.format.Output;
import dev.graft.format.SentenceWriter;
import dev.graft.job.Annotating;
import dev.graft.job.Feed;
import dev.graft.learn.Progress;
import dev.graft.pipeline.Batches;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Request;
import io.javalin.http.Context;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Supplier;

/** Graft's own API, which {@code openapi.json} describes. */
final class JsonApi {
  static final Map<String, JsonNodeType> FIELDS =
      Map.of(
          "text", JsonNodeType.STRING,
          "from", JsonNodeType.STRING,
          "to", JsonNodeType.STRING,
          "stages", JsonNodeType.ARRAY,
          "confidence", JsonNodeType.BOOLEAN,
          "keep", JsonNodeType.BOOLEAN,
          "given_predicates", JsonNodeType.BOOLEAN);

  private static final byte[] OPENING = "{\"sentences\":[".getBytes(UTF_8);
  private static final byte[] CLOSING = "]}".getBytes(UTF_8);
  private static final ObjectReader READER =
      Reply.JSON
          .reader()
          .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .with(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);

  private final Model model;
  private final String name;
  private final List<String> licences;
  private final ModelServer.Limits limits;

  JsonApi(Model model, String name, List<String> licences, ModelServer.Limits limits) {
    this.model = model;
    this.name = name;
    this.licences = licences;
    this.limits = limits;
  }

  Reply model() {
    List<String> stages = model.stages().stream().map(StageKind::toString).toList();
    return Reply.json(
        Map.of(
            "name",
            name,
            "stages",
            stages,
            "acknowledgements",
            licences,
            "max_body",
            limits.maxBody()));
  }

  Supplier<Reply> read(Context context, byte[] body) {
    if (context.queryString() != null) {
      throw new UsageException("options go in the JSON body, not in the URL");
    }
    JsonNode call = parse(body);
    Request request =
        new Request(
            call.path("keep").asBoolean(false),
            call.path("given_predicates").asBoolean(false),
            call.path("confidence").asBoolean(true));
    List<String> stages = call.path("stages").valueStream().map(JsonNode::asText).toList();
    Annotating job = new Annotating(model, Annotating.stages(stages), request, 1);
    String named = call.path("from").asText("text");
    Format from = named.equals("auto") ? null : Format.named(named);
    Format to = Format.named(call.path("to").asText("jsonl"));
    return () -> {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      List<String> warnings = new ArrayList<>();
      Progress notes =
          new Progress() {
            @Override
            public void note(String message) {
              warnings.add(message);
            }
          };
      Input input = Input.of("text", call.path("text").asText()).withFormat(from);
      try (Feed feed = Feed.of(new Batches(List.of(input), notes));
          SentenceWriter writer = new SentenceWriter(to, Output.to("answer", bytes))) {
        job.write(feed, writer, notes);
      }
      return call.hasNonNull("to")
          ? new Reply(
              to == Format.SVG ? "image/svg+xml" : "text/plain", bytes.toByteArray(), warnings)
          : new Reply(Reply.JSON_TYPE, joined(bytes.toByteArray()), warnings);
    };
  }

  private static JsonNode parse(byte[] body) {
    JsonNode call;
    try {
      call = READER.readTree(body);
    } catch (IOException e) {
      throw new UsageException(
          "the body is not JSON: " + String.valueOf(e.getMessage()).split("\n| \\(|: ", 2)[0]);
    }
    for (Map.Entry<String, JsonNode> field : call.properties()) {
      JsonNodeType type = FIELDS.get(field.getKey());
      if (type == null) {
        throw UdpipeOption.unsupported("the field", field.getKey(), new TreeSet<>(FIELDS.keySet()));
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
  private static byte[] joined(byte[] lines) {
    int length = Math.max(0, lines.length - 1);
    for (int i = 0; i < length; i++) {
      if (lines[i] == '\n') {
        lines[i] = ',';
      }
    }
    return ByteBuffer.allocate(OPENING.length + length + CLOSING.length)
        .put(OPENING)
        .put(lines, 0, length)
        .put(CLOSING)
        .array();
  }
}
