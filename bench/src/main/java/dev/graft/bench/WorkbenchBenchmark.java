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
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** Times the workbench as its page sees it, with all of the raw biomedical text as the pool. */
final class WorkbenchBenchmark {
  private static final String POOL = "en-biomedical/raw.txt.gz";
  private static final int CORRECTED = 100;
  private static final int EDITS = 100;
  private static final int PAUSE_MILLIS = 50;

  private WorkbenchBenchmark() {}

  static void round(Inputs inputs) throws IOException, InterruptedException {
    Path raw = inputs.data().resolve(POOL);
    Processes processes = new Processes(inputs.work());
    String gold =
        Corpus.toString(inputs.read("en-biomedical/pool").subList(0, CORRECTED), Format.CONLLU);
    try (WorkbenchDriver bench =
        new WorkbenchDriver(processes, "1g", inputs.fresh("workbench"), raw)) {
      first(bench);
      edits(bench, "while the pool is read and ranked", "", EDITS);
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
        processes.graft(cores, "1g", "adapt", "done.conllu", "-o", "adapted", "--no-score");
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
    Path pool = inputs.fresh("tenfold.txt");
    try (InputStream in = Input.of(inputs.data().resolve(POOL)).bytes()) {
      Files.writeString(pool, (new String(in.readAllBytes(), UTF_8) + "\n\n").repeat(10));
    }
    Path folder = inputs.fresh("workbench");
    try (WorkbenchDriver bench =
        new WorkbenchDriver(new Processes(inputs.work()), "512m", folder, pool)) {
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
