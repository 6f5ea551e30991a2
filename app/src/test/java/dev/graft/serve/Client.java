package dev.graft.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.graft.pipeline.Model;
import java.net.InetAddress;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.StringJoiner;

/** A server of the English model on loopback, and calls to it. */
final class Client implements AutoCloseable {
  static final int MAX_BODY = 50_000;
  private static final Model MODEL = Model.bundled();
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  final ModelServer server;

  Client(String token, int queue) {
    this(MODEL, token, queue);
  }

  Client(Model model, String token, int queue) {
    this(model, token, queue, Duration.ofDays(1));
  }

  Client(Duration patience) {
    this(MODEL, null, 1, patience);
  }

  private Client(Model model, String token, int queue, Duration patience) {
    Access access = new Access(InetAddress.getLoopbackAddress(), token, false);
    ModelServer.Limits limits = new ModelServer.Limits(1, queue, MAX_BODY, patience);
    server = new ModelServer(model, List.of("english-web"), access, 0, limits, System.err::println);
  }

  HttpRequest.Builder to(String path) {
    return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + server.port() + path));
  }

  HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
    return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
  }

  HttpResponse<String> post(String path, String type, byte[] body) throws Exception {
    return send(to(path).header("Content-Type", type).POST(BodyPublishers.ofByteArray(body)));
  }

  HttpResponse<String> annotate(Object call) throws Exception {
    byte[] body = call instanceof String text ? text.getBytes(UTF_8) : Reply.json(call).body();
    return post("/v1/annotate", "application/json", body);
  }

  HttpResponse<String> process(String... namesAndValues) throws Exception {
    byte[] body = encoded(namesAndValues).getBytes(UTF_8);
    return post("/process", "application/x-www-form-urlencoded", body);
  }

  static String encoded(String... namesAndValues) {
    StringJoiner form = new StringJoiner("&");
    for (int i = 0; i < namesAndValues.length; i += 2) {
      form.add(namesAndValues[i] + "=" + URLEncoder.encode(namesAndValues[i + 1], UTF_8));
    }
    return form.toString();
  }

  static JsonNode json(HttpResponse<String> response) throws Exception {
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return Reply.JSON.readTree(response.body());
  }

  @Override
  public void close() {
    server.close();
  }
}
