package dev.graft.serve;

import com.fasterxml.jackson.databind.node.JsonNodeType;
import dev.graft.error.UsageException;
import dev.graft.extract.FactFilter;
import dev.graft.extract.Rules;
import dev.graft.format.Output;
import dev.graft.format.table.TableFormat;
import dev.graft.job.Extracting;
import dev.graft.job.Feed;
import dev.graft.job.Searching;
import dev.graft.pipeline.Model;
import dev.graft.search.NodeTable;
import dev.graft.search.Report;
import dev.graft.search.TreePattern;
import io.javalin.http.Context;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** {@code /v1/extract} and {@code /v1/search}. */
final class FactsApi {
  static final Map<String, JsonNodeType> EXTRACT =
      Map.of(
          "to", JsonNodeType.STRING,
          "predicates", JsonNodeType.ARRAY,
          "modals", JsonNodeType.ARRAY,
          "negated", JsonNodeType.BOOLEAN,
          "min_confidence", JsonNodeType.NUMBER,
          "split", JsonNodeType.BOOLEAN,
          "all", JsonNodeType.BOOLEAN);

  static final Map<String, JsonNodeType> SEARCH =
      Map.of(
          "to", JsonNodeType.STRING,
          "pattern", JsonNodeType.STRING,
          "count", JsonNodeType.ARRAY);

  /** Each row repeats its sentence, so an answer can grow faster than its request. */
  private static final int ANSWER_PER_BODY = 64;

  private final Model model;
  private final ModelServer.Limits limits;
  private final int maxAnswer;

  FactsApi(Model model, ModelServer.Limits limits) {
    this.model = model;
    this.limits = limits;
    maxAnswer = ANSWER_PER_BODY * limits.maxBody();
  }

  Supplier<Reply> extract(Context context, byte[] body) {
    JsonCall call = new JsonCall(context, body, EXTRACT, limits);
    FactFilter filter =
        new FactFilter(
            Set.copyOf(call.strings("predicates")),
            Set.copyOf(call.strings("modals")),
            call.has("negated") ? call.get("negated").asBoolean() : null,
            call.get("min_confidence").asDouble(0));
    Extracting job =
        new Extracting(
            model,
            new Rules(call.get("all").asBoolean(), call.get("split").asBoolean()),
            filter,
            1);
    TableFormat to = TableFormat.named(call.get("to").asText("jsonl"));
    return () ->
        call.answer("facts", written(call, (feed, output) -> job.write(feed, to, output, call)));
  }

  Supplier<Reply> search(Context context, byte[] body) {
    JsonCall call = new JsonCall(context, body, SEARCH, limits);
    if (!call.has("pattern")) {
      throw new UsageException("the body must have the field 'pattern'");
    }
    TreePattern pattern = TreePattern.parse(call.get("pattern").asText());
    List<String> keys = call.strings("count");
    BiConsumer<Feed, Output> search =
        (feed, output) ->
            new Searching(pattern, model, 1)
                .write(
                    feed,
                    keys.isEmpty() && !call.has("to")
                        ? new NodeTable(pattern, TableFormat.JSONL, false, output, call)
                        : Report.of(
                            pattern,
                            call.get("to").asText("jsonl"),
                            keys,
                            false,
                            feed.mayHaveMetadata(),
                            output,
                            call));
    return () -> call.answer(keys.isEmpty() ? "matches" : "counts", written(call, search));
  }

  private byte[] written(JsonCall call, BiConsumer<Feed, Output> job) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (Feed feed = call.open()) {
      job.accept(feed, Output.answer(bytes, maxAnswer));
    }
    return bytes.toByteArray();
  }
}
