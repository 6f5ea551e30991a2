package dev.graft.bench.drive;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A {@code graft workbench} of its own, driven over HTTP as its page drives it. */
public final class WorkbenchDriver extends Service {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int POLL_MILLIS = 100;

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final URI address = URI.create(greeting);

  public WorkbenchDriver(Processes processes, String heap, Path folder, Object... options)
      throws IOException {
    super(
        processes,
        Processes.ALL_CORES,
        Processes.launcher(
            heap, Stream.concat(Stream.of("workbench", folder), Stream.of(options)).toArray()));
  }

  /** The next sentence to correct, as soon as there is one. */
  public JsonNode next() throws IOException, InterruptedException {
    JsonNode item = call("next", "").get("item");
    while (item.isNull()) {
      Thread.sleep(POLL_MILLIS);
      item = call("next", "").get("item");
    }
    return item;
  }

  /** Finishes a sentence with the verdict "accept" or "skip". */
  public void finish(JsonNode item, String verdict) throws IOException, InterruptedException {
    change(item, Map.of("type", "finish", "verdict", verdict));
  }

  /** Attaches a word, and returns the sentence as it is parsed again. */
  public JsonNode setHead(JsonNode item, int word, int head)
      throws IOException, InterruptedException {
    return change(item, Map.of("type", "head", "word", word, "head", head));
  }

  /** Sets a sentence's first fact as it is shown, but for its negation. */
  public JsonNode setFact(JsonNode item, boolean negated) throws IOException, InterruptedException {
    JsonNode fact = item.at("/sheet/facts/0/fact");
    List<?> parts =
        fact.get("parts")
            .valueStream()
            .filter(part -> part.get("first").asInt() > 0)
            .map(part -> ((ObjectNode) part.deepCopy()).retain("role", "first", "last"))
            .toList();
    return change(
        item,
        Map.of(
            "type",
            "fact",
            "word",
            fact.get("word"),
            "roleset",
            fact.get("roleset"),
            "negated",
            negated,
            "parts",
            parts,
            "confirmed",
            true,
            "changed",
            true));
  }

  public JsonNode facts(String query) throws IOException, InterruptedException {
    return call("facts" + query, null);
  }

  private JsonNode change(JsonNode item, Map<String, Object> operation)
      throws IOException, InterruptedException {
    Map<String, Object> change =
        Map.of(
            "name",
            UUID.randomUUID(),
            "revision",
            item.get("revision"),
            "millis",
            0,
            "operation",
            operation);
    return call("sentences/" + item.get("id"), JSON.writeValueAsString(change)).get("item");
  }

  public void importGold(String conllu) throws IOException, InterruptedException {
    call("import?name=gold.conllu", conllu);
  }

  /** Runs a round, unless enough new sentences have started one, and waits for its model. */
  public void adapt() throws IOException, InterruptedException {
    startRound();
    await("adapting");
  }

  public void startRound() throws IOException, InterruptedException {
    if (!isBusy("adapting")) {
      call("rounds", "");
    }
  }

  public String export() throws IOException, InterruptedException {
    return call("export?format=conllu", null).get("content").asText();
  }

  public int poolSize() throws IOException, InterruptedException {
    return call("status", null).get("pool").asInt();
  }

  /** Whether any of the jobs that are named, such as "reading" and "adapting", is running. */
  public boolean isBusy(String... jobs) throws IOException, InterruptedException {
    JsonNode status = call("status", null);
    if (!status.get("failures").isEmpty()) {
      throw new IOException(status.get("failures").toString());
    }
    return Stream.of(jobs).anyMatch(job -> status.get(job).asBoolean());
  }

  public void await(String... jobs) throws IOException, InterruptedException {
    while (isBusy(jobs)) {
      Thread.sleep(POLL_MILLIS);
    }
  }

  private JsonNode call(String path, @Nullable String body)
      throws IOException, InterruptedException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(address.resolve("/api/" + path))
            .header("Authorization", address.getQuery().replace("token=", "Bearer "));
    if (body != null) {
      request.POST(HttpRequest.BodyPublishers.ofString(body));
    }
    HttpResponse<String> reply = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
    if (reply.statusCode() != 200) {
      throw new IOException(path + ": " + reply.body());
    }
    return JSON.readTree(reply.body());
  }
}
