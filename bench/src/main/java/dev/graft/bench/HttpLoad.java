package dev.graft.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.graft.learn.Workers;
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
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** A {@code graft serve} of its own on one core, and load on it over loopback. */
final class HttpLoad implements AutoCloseable {
  private static final int CONNECTIONS = 4;
  private static final int OVERLOAD = 10;
  private static final int OVERLOAD_SECONDS = 60;

  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final String heap;
  private final Process server;
  private final String address;

  HttpLoad(String heap) throws IOException {
    this.heap = heap;
    ProcessBuilder builder =
        new ProcessBuilder("taskset", "-c", "0", "./graft", "serve", "--port", "0")
            .redirectError(ProcessBuilder.Redirect.INHERIT);
    builder.environment().put("GRAFT_OPTS", "-Xmx" + heap);
    builder.environment().remove("GRAFT_TOKEN");
    server = builder.start();
    address = server.inputReader(UTF_8).readLine();
    if (address == null) {
      throw new IOException("the server did not start");
    }
  }

  HttpRequest json(String text) {
    String body = JsonNodeFactory.instance.objectNode().put("text", text).toString();
    return post("/v1/annotate", "application/json", body);
  }

  HttpRequest udpipe(String text) {
    String body = "tokenizer=&tagger=&parser=&data=" + URLEncoder.encode(text, UTF_8);
    return post("/process", "application/x-www-form-urlencoded", body);
  }

  private HttpRequest post(String path, String type, String body) {
    return HttpRequest.newBuilder(URI.create(address + path))
        .header("Content-Type", type)
        .timeout(Duration.ofSeconds(OVERLOAD_SECONDS))
        .POST(BodyPublishers.ofString(body))
        .build();
  }

  private byte[] call(HttpRequest request) {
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

  /** Seconds to have all the texts answered, a few at a time. */
  double seconds(List<String> texts, Function<String, HttpRequest> api) {
    List<HttpRequest> requests = texts.stream().map(api).toList();
    long start = System.nanoTime();
    try (Workers workers = new Workers(CONNECTIONS)) {
      workers.forEach(requests.size(), i -> call(requests.get(i)));
    }
    return (System.nanoTime() - start) / 1e9;
  }

  /** The milliseconds of one call after another, sorted. */
  double[] latencies(List<String> texts) {
    double[] millis = new double[texts.size()];
    for (int i = 0; i < millis.length; i++) {
      HttpRequest request = json(texts.get(i));
      long start = System.nanoTime();
      call(request);
      millis[i] = (System.nanoTime() - start) / 1e6;
    }
    Arrays.sort(millis);
    return millis;
  }

  /** Sends the texts on a fixed schedule, whatever comes back, and reports what became of them. */
  String overload(List<String> texts) throws IOException, InterruptedException {
    List<HttpRequest> requests = texts.stream().map(this::json).toList();
    List<byte[]> expected = requests.stream().map(this::call).toList();
    for (int pass = 0; pass < 3; pass++) {
      seconds(texts, this::json);
    }
    double before = texts.size() / seconds(texts, this::json);
    double rate = OVERLOAD * before;
    List<CompletableFuture<String>> sent = new ArrayList<>();
    long start = System.nanoTime();
    for (int i = 0; i < rate * OVERLOAD_SECONDS; i++) {
      TimeUnit.NANOSECONDS.sleep(start + (long) (i * 1e9 / rate) - System.nanoTime());
      byte[] right = expected.get(i % expected.size());
      sent.add(
          client
              .sendAsync(requests.get(i % requests.size()), BodyHandlers.ofByteArray())
              .thenApply(response -> outcome(response, right))
              .exceptionally(Throwable::toString));
    }
    double sending = (System.nanoTime() - start) / 1e9;
    Map<String, Integer> outcomes = new TreeMap<>();
    sent.forEach(outcome -> outcomes.merge(outcome.join(), 1, Integer::sum));
    return String.format(
        Locale.ROOT,
        "%d requests in %.0f s: %s. Served a second: %.1f before, %.1f after. Heap %s, peak %s",
        sent.size(),
        sending,
        outcomes,
        before,
        texts.size() / seconds(texts, this::json),
        heap,
        peakMemory());
  }

  private static String outcome(HttpResponse<byte[]> response, byte[] right) {
    if (response.statusCode() == 200) {
      return Arrays.equals(response.body(), right) ? "right" : "WRONG";
    }
    boolean retry = response.headers().firstValue("Retry-After").isPresent();
    return response.statusCode()
        + (retry ? " with Retry-After " : " ")
        + new String(response.body(), UTF_8);
  }

  /** The launchers replace themselves with the JVM, so the process is the server. */
  private String peakMemory() throws IOException {
    return Files.readAllLines(Path.of("/proc/" + server.pid() + "/status")).stream()
        .filter(line -> line.startsWith("VmHWM"))
        .map(line -> "resident " + line.substring(line.indexOf(':') + 1).strip())
        .findFirst()
        .orElseThrow();
  }

  @Override
  public void close() {
    server.destroy();
    server.onExit().join();
  }
}
