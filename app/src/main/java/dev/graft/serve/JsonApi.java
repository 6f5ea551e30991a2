package dev.graft.serve;

import com.fasterxml.jackson.databind.node.JsonNodeType;
import dev.graft.format.Format;
import dev.graft.format.Output;
import dev.graft.format.SentenceWriter;
import dev.graft.job.Annotating;
import dev.graft.job.Feed;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Request;
import io.javalin.http.Context;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/** Graft's own API, which {@code openapi.json} describes. */
final class JsonApi {
  static final Map<String, JsonNodeType> FIELDS =
      Map.of(
          "to", JsonNodeType.STRING,
          "stages", JsonNodeType.ARRAY,
          "confidence", JsonNodeType.BOOLEAN,
          "keep", JsonNodeType.BOOLEAN,
          "given_predicates", JsonNodeType.BOOLEAN);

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
            "language",
            Objects.requireNonNullElse(model.language(), ""),
            "stages",
            stages,
            "acknowledgements",
            licences,
            "max_body",
            limits.maxBody()));
  }

  Supplier<Reply> read(Context context, byte[] body) {
    JsonCall call = new JsonCall(context, body, FIELDS, limits);
    Request request =
        new Request(
            call.get("keep").asBoolean(false),
            call.get("given_predicates").asBoolean(false),
            call.get("confidence").asBoolean(true));
    Annotating job = new Annotating(model, Annotating.stages(call.strings("stages")), request, 1);
    Format to = Format.named(call.get("to").asText("jsonl"));
    return () -> {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      try (Feed feed = call.open();
          SentenceWriter writer = new SentenceWriter(to, Output.to("answer", bytes))) {
        job.write(feed, writer, call);
      }
      return call.answer("sentences", bytes.toByteArray());
    };
  }
}
