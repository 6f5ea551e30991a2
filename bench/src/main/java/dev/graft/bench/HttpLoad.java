package dev.graft.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graft.bench.drive.Cost;
import dev.graft.bench.drive.Server;
import dev.graft.learn.Workers;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** Load on a server. */
record HttpLoad(Server server) {
  private static final int CONNECTIONS = 4;
  private static final int OVERLOAD = 10;
  private static final int OVERLOAD_SECONDS = 60;

  /** Seconds to have all the texts answered, a few at a time. */
  double seconds(List<String> texts, Function<String, HttpRequest> api) {
    List<HttpRequest> requests = texts.stream().map(api).toList();
    long start = System.nanoTime();
    try (Workers workers = new Workers(CONNECTIONS)) {
      workers.forEach(requests.size(), i -> server.call(requests.get(i)));
    }
    return Cost.secondsSince(start);
  }

  /** The milliseconds of one call after another, sorted. */
  double[] latencies(List<String> texts) {
    double[] millis = new double[texts.size()];
    for (int i = 0; i < millis.length; i++) {
      HttpRequest request = server.json(texts.get(i));
      long start = System.nanoTime();
      server.call(request);
      millis[i] = (System.nanoTime() - start) / 1e6;
    }
    Arrays.sort(millis);
    return millis;
  }

  /** Sends the texts on a fixed schedule, whatever comes back, and reports what became of them. */
  String overload(List<String> texts) throws IOException, InterruptedException {
    List<HttpRequest> requests = texts.stream().map(server::json).toList();
    List<byte[]> expected = requests.stream().map(server::call).toList();
    for (int pass = 0; pass < 3; pass++) {
      seconds(texts, server::json);
    }
    double before = texts.size() / seconds(texts, server::json);
    double rate = OVERLOAD * before;
    List<CompletableFuture<String>> sent = new ArrayList<>();
    long start = System.nanoTime();
    for (int i = 0; i < rate * OVERLOAD_SECONDS; i++) {
      TimeUnit.NANOSECONDS.sleep(start + (long) (i * 1e9 / rate) - System.nanoTime());
      byte[] right = expected.get(i % expected.size());
      sent.add(
          server
              .send(requests.get(i % requests.size()))
              .thenApply(response -> outcome(response, right))
              .exceptionally(Throwable::toString));
    }
    double sending = Cost.secondsSince(start);
    Map<String, Integer> outcomes = new TreeMap<>();
    sent.forEach(outcome -> outcomes.merge(outcome.join(), 1, Integer::sum));
    return String.format(
        Locale.ROOT,
        "%d requests in %.0f s: %s. Served a second: %.1f before, %.1f after. Peak: %.0f MiB",
        sent.size(),
        sending,
        outcomes,
        before,
        texts.size() / seconds(texts, server::json),
        server.soFar().peak());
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
}
