package dev.graft.bench.drive;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A {@code graft serve} of its own, and a client of it over loopback. */
public final class Server extends Service {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  public Server(Processes processes, int cores, String heap, Object... options) throws IOException {
    super(processes, cores, Processes.join(Processes.launcher(heap, "serve", "--port=0"), options));
  }

  public HttpRequest json(String text) {
    return json("annotate", JsonNodeFactory.instance.objectNode().put("text", text));
  }

  private HttpRequest json(String job, ObjectNode body) {
    return post("/v1/" + job, "application/json", body.toString());
  }

  public HttpRequest udpipe(String text) {
    String body = "tokenizer=&tagger=&parser=&data=" + URLEncoder.encode(text, UTF_8);
    return post("/process", "application/x-www-form-urlencoded", body);
  }

  /** Does what a command line says, in one request a file. */
  public Cost call(List<String> command) throws IOException, InterruptedException {
    Call call = Call.of(command);
    List<HttpRequest> requests = new ArrayList<>();
    for (Path file : call.files()) {
      ObjectNode body = JsonNodeFactory.instance.objectNode().put("text", Files.readString(file));
      body.put("from", file.toString().endsWith(".txt") ? "text" : "conllu");
      if (call.command().equals("annotate")) {
        body.put("to", "conllu");
        body.put("keep", call.has("keep")).put("confidence", call.has("confidence"));
      } else if (call.has("pattern")) {
        body.put("pattern", call.get("pattern", ""));
      }
      for (String stage : call.stages()) {
        body.withArrayProperty("stages").add(stage);
      }
      requests.add(json(call.command(), body));
    }
    return measure(() -> requests.forEach(this::call));
  }

  private HttpRequest post(String path, String type, String body) {
    return HttpRequest.newBuilder(URI.create(greeting + path))
        .header("Content-Type", type)
        .timeout(PATIENCE)
        .POST(BodyPublishers.ofString(body))
        .build();
  }

  public CompletableFuture<HttpResponse<byte[]>> send(HttpRequest request) {
    return client.sendAsync(request, BodyHandlers.ofByteArray());
  }

  /** The body of an answer that must be a success. */
  public byte[] call(HttpRequest request) {
    try {
      HttpResponse<byte[]> response = client.send(request, BodyHandlers.ofByteArray());
      if (response.statusCode() != 200) {
        throw new IOException(new String(response.body(), UTF_8));
      }
      return response.body();
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
