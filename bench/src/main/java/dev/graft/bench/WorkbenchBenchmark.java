package dev.graft.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.format.Input;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Times the workbench as its page sees it, over HTTP, with all of the raw biomedical text as the
 * pool. With "tenfold" after the data folder, it checks a pool ten times that size in a small heap.
 */
public final class WorkbenchBenchmark implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int CORRECTED = 100;
  private static final int EDITS = 100;
  private static final int PAUSE_MILLIS = 50;

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Random random = new Random(1);
  private final long began = System.nanoTime();
  private final Process server;
  private final URI address;

  private WorkbenchBenchmark(Path work, Path pool, String heap) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder("./graft", "workbench", work + "/folder", "--pool", pool.toString());
    builder.environment().merge("GRAFT_OPTS", "-Xmx" + heap, (given, own) -> given + " " + own);
    server = builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    address = URI.create(server.inputReader(UTF_8).readLine());
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    Path data = Path.of(args[0]).toAbsolutePath();
    Path raw = data.resolve("en-biomedical/raw.txt.gz");
    Path work = Files.createTempDirectory("graft-bench");
    try {
      // This builds Graft if it is stale, which must not be timed.
      new Processes(work).graft(1, "1g", "--version");
      if (List.of(args).contains("tenfold")) {
        tenfold(work, raw);
      } else {
        round(work, raw, new Inputs(data, work));
      }
    } finally {
      try (Stream<Path> files = Files.walk(work)) {
        files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
      }
    }
  }

  private static void round(Path work, Path raw, Inputs inputs)
      throws IOException, InterruptedException {
    String gold =
        Corpus.toString(inputs.read("en-biomedical/pool").subList(0, CORRECTED), Format.CONLLU);
    try (WorkbenchBenchmark bench = new WorkbenchBenchmark(work, raw, "1g")) {
      bench.first();
      bench.edits("while the pool is read and ranked", "", EDITS);
      bench.call("import?name=gold.conllu", gold);
      bench.edits("while the model adapts", "adapting", Integer.MAX_VALUE);
      // One more sentence makes a round that has the machine to itself, as the commands will.
      bench.change(bench.next(), "accept");
      long start = System.nanoTime();
      bench.call("rounds", "");
      bench.await("adapting");
      print("a round: adapt", seconds(start), "s");
      bench.await("reading", "ranking");
      print("a round: adapt and rank", seconds(start), "s");
      bench.edits("when idle", "", EDITS);
      bench.memory();
      Files.writeString(
          work.resolve("done.conllu"),
          bench.call("export?format=conllu", null).get("content").asText());
    }
    Processes processes = new Processes(work);
    int cores = Runtime.getRuntime().availableProcessors();
    double adapt =
        processes.graft(cores, "1g", "adapt", "done.conllu", "-o", "adapted", "--no-score");
    double select =
        processes.graft(
            cores,
            "1g",
            "select",
            raw,
            "-m",
            "adapted",
            "--words=1200",
            "--max-length=100",
            "--exclude=done.conllu",
            "-o",
            "next.conllu");
    print("command line: adapt --no-score", adapt, "s");
    print("command line: adapt and select", adapt + select, "s");
  }

  private static void tenfold(Path work, Path raw) throws IOException, InterruptedException {
    Path pool = work.resolve("tenfold.txt");
    try (InputStream in = Input.of(raw).bytes()) {
      Files.writeString(pool, (new String(in.readAllBytes(), UTF_8) + "\n\n").repeat(10));
    }
    try (WorkbenchBenchmark bench = new WorkbenchBenchmark(work, pool, "512m")) {
      bench.first();
      bench.await("reading");
      print("pool read", seconds(bench.began), "s");
      bench.edits("while the pool is ranked", "ranking", 3 * EDITS);
      bench.await("ranking");
      print("pool ranked", seconds(bench.began), "s");
      print("pool", bench.call("status", null).get("pool").asDouble(), "sentences");
      print("database", Files.size(work.resolve("folder/workbench.db")) / 1e6, "MB");
      bench.memory();
    }
  }

  private void first() throws IOException, InterruptedException {
    print("address printed", seconds(began), "s");
    next();
    print("first sentence", seconds(began), "s");
    print("pool read by then", call("status", null).get("pool").asDouble(), "sentences");
  }

  private JsonNode next() throws IOException, InterruptedException {
    JsonNode item = call("next", "").get("item");
    while (item.isNull()) {
      Thread.sleep(PAUSE_MILLIS);
      item = call("next", "").get("item");
    }
    return item;
  }

  /** Times edits of one head each, up to a number of them or as long as a job runs. */
  private void edits(String when, String job, int most) throws IOException, InterruptedException {
    List<Double> millis = new ArrayList<>();
    JsonNode item = next();
    while (millis.size() < most && (job.isEmpty() || isBusy(job))) {
      int size = item.at("/draft/words").size();
      // An earlier word as the head, so that the fixed arcs never form a cycle.
      int id = 1 + random.nextInt(size);
      ObjectNode word = item.withObject("/draft/words/" + (id - 1));
      word.put("head", id == 1 ? 0 : 1 + random.nextInt(id - 1)).putArray("fixed").add("head");
      long start = System.nanoTime();
      item = change(item, "save");
      millis.add(1000 * seconds(start));
      Thread.sleep(PAUSE_MILLIS);
      if (millis.size() % 20 == 0) {
        change(item, "skip");
        item = next();
      }
    }
    millis.sort(null);
    System.out.printf(
        Locale.ROOT,
        "%d edits %s: median %.0f ms, 95th percentile %.0f ms, longest %.0f ms%n",
        millis.size(),
        when,
        millis.get(millis.size() / 2),
        millis.get((int) Math.ceil(0.95 * millis.size()) - 1),
        millis.get(millis.size() - 1));
  }

  private JsonNode change(JsonNode item, String action) throws IOException, InterruptedException {
    ObjectNode change = JSON.createObjectNode().put("action", action).put("at", 0).put("millis", 0);
    change.put("edit", UUID.randomUUID().toString()).set("revision", item.get("revision"));
    change.set("draft", item.get("draft"));
    return call("sentences/" + item.get("id"), change.toString());
  }

  private boolean isBusy(String... jobs) throws IOException, InterruptedException {
    JsonNode status = call("status", null);
    if (!status.get("failures").isEmpty()) {
      throw new IOException(status.get("failures").toString());
    }
    return Stream.of(jobs).anyMatch(job -> status.get(job).asBoolean());
  }

  private void await(String... jobs) throws IOException, InterruptedException {
    while (isBusy(jobs)) {
      Thread.sleep(4 * PAUSE_MILLIS);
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

  private void memory() throws IOException {
    for (String line : Files.readAllLines(Path.of("/proc/" + server.pid() + "/status"))) {
      if (line.startsWith("VmHWM")) {
        print("peak resident memory", Long.parseLong(line.replaceAll("\\D", "")) / 1024.0, "MiB");
      }
    }
  }

  private static double seconds(long since) {
    return (System.nanoTime() - since) / 1e9;
  }

  private static void print(String what, double value, String unit) {
    System.out.printf(Locale.ROOT, "%s: %.1f %s%n", what, value, unit);
  }

  @Override
  public void close() {
    server.destroy();
    server.onExit().join();
  }
}
