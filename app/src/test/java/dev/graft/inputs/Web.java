package dev.graft.inputs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.graft.inputs.Door.Outcome;
import dev.graft.inputs.table.SavedFile;
import dev.graft.pipeline.Model;
import dev.graft.serve.Access;
import dev.graft.serve.ModelServer;
import dev.graft.stage.Training;
import dev.graft.workbench.Workbench;
import dev.graft.workbench.run.WorkbenchOptions;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** A server and a workbench on loopback, and the requests that bring them files. */
final class Web implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final Model model;
  private final Path folder;
  private final ModelServer server;
  private Workbench bench;
  private URI page;

  Web(Model model, Path folder) {
    this.model = model;
    this.folder = folder;
    Access access = new Access(InetAddress.getLoopbackAddress(), null, false);
    server =
        new ModelServer(
            model, List.of("m"), access, 0, new ModelServer.Limits(1, 1, 1 << 20), line -> {});
  }

  Outcome annotate(Map<String, Object> call) throws Exception {
    return post("/v1/annotate", "application/json", JSON.writeValueAsBytes(call));
  }

  /** UDPipe's protocol has no JSON Lines. */
  Outcome process(String data, String format) throws Exception {
    String input = format.equals("text") ? "tokenizer=" : "input=" + format;
    // As in UDPipe, an empty line before a text would be its first token's SpacesBefore.
    String sent = format.equals("text") ? data.replaceFirst("^\n", "") : data;
    String form = input + "&tagger=&parser=&data=" + URLEncoder.encode(sent, UTF_8);
    return post("/process", "application/x-www-form-urlencoded", form.getBytes(UTF_8));
  }

  private Outcome post(String path, String type, byte[] body) throws Exception {
    URI address = URI.create("http://127.0.0.1:" + server.port() + path);
    return send(
        HttpRequest.newBuilder(address)
            .header("Content-Type", type)
            .POST(BodyPublishers.ofByteArray(body)));
  }

  private static Outcome send(HttpRequest.Builder request) throws Exception {
    HttpResponse<String> response =
        HTTP.send(
            request.timeout(Duration.ofMinutes(1)).build(), HttpResponse.BodyHandlers.ofString());
    assertThat(response.statusCode()).as(response.body()).isIn(200, 400, 422);
    return new Outcome(response.statusCode() != 200, response.body());
  }

  /** The export of a new workbench that has imported a file. */
  Outcome importFile(SavedFile file) throws Exception {
    return upload("import", file, () -> get("export?format=conllu").get("content").asText());
  }

  /** The sentences of a new workbench whose pool is a file. */
  Outcome pool(SavedFile file) throws Exception {
    return upload(
        "pool",
        file,
        () -> {
          for (int tries = 0; get("status").get("reading").asBoolean(); tries++) {
            assertThat(tries).isLessThan(10_000);
            Thread.sleep(5);
          }
          StringBuilder words = new StringBuilder();
          for (int id = 1; id <= get("status").get("pool").asInt(); id++) {
            words.append(get("sentences/" + id).findValuesAsText("form"));
          }
          return words.toString();
        });
  }

  private Outcome upload(String path, SavedFile file, Callable<String> result) throws Exception {
    if (bench == null) {
      open();
    }
    Outcome answer =
        send(api(path + "?name=" + file.name()).POST(BodyPublishers.ofByteArray(file.bytes())));
    if (answer.refused()) {
      JsonNode status = get("status");
      assertThat(status.get("pool").asInt() + status.get("finished").asInt()).isZero();
      return answer;
    }
    try (Workbench used = bench) {
      return new Outcome(false, result.call());
    } finally {
      bench = null;
    }
  }

  private void open() throws IOException {
    WorkbenchOptions options = new WorkbenchOptions(1000, 0, 100, null, Training.DEFAULT);
    bench = Workbench.open(Files.createTempDirectory(folder, "work"), model, options);
    page = URI.create(bench.serve(0));
  }

  private HttpRequest.Builder api(String path) {
    return HttpRequest.newBuilder(page.resolve("/api/" + path))
        .header("Authorization", "Bearer " + page.getQuery().substring("token=".length()));
  }

  private JsonNode get(String path) throws Exception {
    return JSON.readTree(send(api(path)).text());
  }

  @Override
  public void close() {
    server.close();
    if (bench != null) {
      bench.close();
    }
  }
}
