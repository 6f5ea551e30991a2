package dev.graft.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.graft.bench.drive.Cost;
import dev.graft.bench.drive.Inputs;
import dev.graft.bench.drive.Processes;
import dev.graft.bench.drive.WorkbenchDriver;
import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.text.Sentence;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.apache.commons.io.FileUtils;

/** Times the workbench as its page sees it, with all of the raw biomedical text as the pool. */
final class WorkbenchBenchmark {
  private static final String POOL = "en-biomedical/raw.txt.gz";
  private static final int CORRECTED = 100;
  private static final int EDITS = 100;
  private static final int ROUNDS = 30;
  private static final int PAUSE_MILLIS = 50;

  private WorkbenchBenchmark() {}

  static void round(Inputs inputs) throws IOException, InterruptedException {
    Path raw = inputs.data().resolve(POOL);
    Processes processes = new Processes(inputs.work());
    String gold =
        Corpus.toString(inputs.read("en-biomedical/pool").subList(0, CORRECTED), Format.CONLLU);
    try (WorkbenchDriver bench =
        new WorkbenchDriver(
            processes,
            "1g",
            inputs.fresh("workbench"),
            "--pool",
            raw,
            "--model=en",
            "--for=both")) {
      first(bench);
      edits(bench, "while the pool is read and ranked", "", EDITS);
      bench.await("reading", "teaching", "adapting");
      print("pool learnt from", bench.soFar().wall(), "s");
      bench.importGold(gold);
      edits(bench, "while the model adapts", "adapting", Integer.MAX_VALUE);
      // One more sentence makes a round that has the machine to itself, as the commands will.
      bench.finish(bench.next(), "accept");
      long start = System.nanoTime();
      bench.adapt();
      print("a round: adapt", Cost.secondsSince(start), "s");
      bench.await("reading", "ranking");
      print("a round: adapt and rank", Cost.secondsSince(start), "s");
      edits(bench, "when idle", "", EDITS);
      print("peak resident memory", bench.soFar().peak(), "MiB");
      Files.writeString(inputs.fresh("done.conllu"), bench.export());
    }
    int cores = Processes.ALL_CORES;
    Cost adapt =
        processes.graft(
            cores, "1g", "adapt", "done.conllu", "--model=en", "-o", "adapted", "--no-score");
    Cost select =
        processes.graft(
            cores,
            "1g",
            "select",
            raw,
            "--model=adapted",
            "--words=1200",
            "--max-length=100",
            "--exclude=done.conllu");
    print("command line: adapt --no-score", adapt.wall(), "s");
    print("command line: adapt and select", adapt.wall() + select.wall(), "s");
  }

  /** Ten times the pool, in a small heap. */
  static void tenfold(Inputs inputs) throws IOException, InterruptedException {
    Path pool = repeated(inputs, 10);
    Path folder = inputs.fresh("workbench");
    try (WorkbenchDriver bench =
        new WorkbenchDriver(
            new Processes(inputs.work()),
            "512m",
            folder,
            "--pool",
            pool,
            "--model=en",
            "--for=both")) {
      first(bench);
      bench.await("reading");
      print("pool read", bench.soFar().wall(), "s");
      edits(bench, "while the pool is ranked", "ranking", 3 * EDITS);
      bench.await("ranking");
      print("pool ranked", bench.soFar().wall(), "s");
      print("pool", bench.poolSize(), "sentences");
      print("database", Files.size(folder.resolve("workbench.db")) / 1e6, "MB");
      print("peak resident memory", bench.soFar().peak(), "MiB");
    }
  }

  /** The facts view with its default model, and then the table of a million words. */
  static void facts(Inputs inputs) throws IOException, InterruptedException {
    Processes processes = new Processes(inputs.work());
    Path small = inputs.text("court", inputs.read("en-court-srl/target"));
    try (WorkbenchDriver bench =
        new WorkbenchDriver(
            processes, "1g", inputs.fresh("small"), "--pool", small, "--batch=1000")) {
      first(bench);
      bench.await("reading", "ranking");
      factEdits(bench, "when idle", "");
      bench.importGold(
          Corpus.toString(
              inputs.read("en-biomedical/pool").subList(0, CORRECTED / 2), Format.CONLLU));
      bench.startRound();
      factEdits(bench, "while the model adapts", "adapting");
    }
    try (WorkbenchDriver bench =
        new WorkbenchDriver(
            processes, "1g", inputs.fresh("large"), "--pool", repeated(inputs, 2), "--model=en")) {
      first(bench);
      factEdits(bench, "while the pool is read", "");
      bench.await("reading", "ranking");
      print("facts listed", bench.soFar().wall(), "s");
      for (String query :
          List.of(
              "",
              "?q=mice+expression",
              "?q=nowhere",
              "?verb=show&polarity=negated",
              "?modal=may",
              "?only=unsure&offset=5000",
              "/facets")) {
        long start = System.nanoTime();
        JsonNode found = bench.facts(query);
        print(
            "facts" + query + ", " + found.path("total").asInt() + " found",
            1000 * Cost.secondsSince(start),
            "ms");
      }
      print("database", Files.size(inputs.work().resolve("large/workbench.db")) / 1e6, "MB");
    }
  }

  /** The folder's size after one round and after thirty, from the default model. */
  static void rounds(Inputs inputs) throws IOException, InterruptedException {
    List<Sentence> court =
        inputs.read("en-court-srl/target").stream().filter(each -> each.size() > 10).toList();
    Path folder = inputs.fresh("workbench");
    try (WorkbenchDriver bench =
        new WorkbenchDriver(new Processes(inputs.work()), "1g", folder, "--for=both")) {
      for (int round = 1; round <= ROUNDS; round++) {
        bench.importGold(Corpus.toString(court.subList(round - 1, round), Format.CONLLU));
        bench.adapt();
        if (round == 1 || round == ROUNDS) {
          // Earlier rounds are packed in the background.
          Thread.sleep(100 * PAUSE_MILLIS);
          print("after round " + round, FileUtils.sizeOfDirectory(folder.toFile()) / 1e6, "MB");
        }
      }
    }
  }

  private static Path repeated(Inputs inputs, int times) throws IOException {
    try (InputStream in = Input.of(inputs.data().resolve(POOL)).bytes()) {
      return Files.writeString(
          inputs.fresh("repeated.txt"),
          (new String(in.readAllBytes(), UTF_8) + "\n\n").repeat(times));
    }
  }

  private static void factEdits(WorkbenchDriver bench, String when, String job)
      throws IOException, InterruptedException {
    List<Double> millis = new ArrayList<>();
    JsonNode item = bench.next();
    while (millis.size() < EDITS && (job.isEmpty() || bench.isBusy(job))) {
      long start = System.nanoTime();
      item = bench.setFact(item, millis.size() % 2 == 0);
      millis.add(1000 * Cost.secondsSince(start));
      Thread.sleep(PAUSE_MILLIS);
      if (millis.size() % 5 == 0) {
        bench.finish(item, "skip");
        item = bench.next();
      }
    }
    report(millis, when);
  }

  private static void first(WorkbenchDriver bench) throws IOException, InterruptedException {
    print("address printed", bench.soFar().wall(), "s");
    bench.next();
    print("first sentence", bench.soFar().wall(), "s");
    print("pool read by then", bench.poolSize(), "sentences");
  }

  /** Times edits of one head each, up to a number of them or as long as a job runs. */
  private static void edits(WorkbenchDriver bench, String when, String job, int most)
      throws IOException, InterruptedException {
    Random random = new Random(1);
    List<Double> millis = new ArrayList<>();
    JsonNode item = bench.next();
    while (millis.size() < most && (job.isEmpty() || bench.isBusy(job))) {
      int size = item.at("/draft/words").size();
      // An earlier word as the head, so that the fixed arcs never form a cycle.
      int id = 1 + random.nextInt(size);
      int head = id == 1 ? 0 : 1 + random.nextInt(id - 1);
      long start = System.nanoTime();
      item = bench.setHead(item, id, head);
      millis.add(1000 * Cost.secondsSince(start));
      Thread.sleep(PAUSE_MILLIS);
      if (millis.size() % 20 == 0) {
        bench.finish(item, "skip");
        item = bench.next();
      }
    }
    report(millis, when);
  }

  private static void report(List<Double> millis, String when) {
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

  private static void print(String what, double value, String unit) {
    System.out.printf(Locale.ROOT, "%s: %.1f %s%n", what, value, unit);
  }
}
