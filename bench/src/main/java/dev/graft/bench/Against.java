package dev.graft.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.graft.bench.drive.Inputs;
import dev.graft.bench.drive.Processes;
import dev.graft.format.Format;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.zip.GZIPInputStream;

/** Times this checkout and another by turns, as whole processes, on text that does not repeat. */
final class Against {
  private static final int TURNS = 3;
  private static final int POOL_WORDS = 100_000;

  /** The seconds that a checkout takes. */
  private interface Job {
    double run(Path checkout) throws IOException, InterruptedException;
  }

  private final Inputs inputs;
  private final Processes run;
  private final List<Path> checkouts;

  Against(Inputs inputs, Path other) {
    this.inputs = inputs;
    run = new Processes(inputs.work());
    checkouts = List.of(Path.of(""), other);
  }

  void run() throws IOException, InterruptedException {
    StringBuilder text = new StringBuilder(unzipped("en-biomedical/raw.txt.gz"));
    for (String line : unzipped("en-decisions/test.jsonl.gz").lines().toList()) {
      text.append("\n\n").append(new ObjectMapper().readTree(line).get("text").asText());
    }
    List<String> words = List.of(text.toString().split("(?<=\\s)(?=\\S)"));
    Path all = file("all", text);
    Path pool = file("pool", String.join("", words.subList(0, POOL_WORDS)));
    Path half = file("half", String.join("", words.subList(0, POOL_WORDS / 2)));
    Path one = file("one", "The court denied the motion on Friday.");
    Path batch =
        inputs.write("batch", inputs.read("en-biomedical/pool").subList(0, 200), Format.CONLLU);
    // The other checkout may have to build.
    run.other(checkouts.get(1), 2, "--version");
    System.out.println("| job | this, s | the other, s | times as fast |\n|---|--:|--:|--:|");
    row("en, " + words.size() + " words", in -> annotate(in, 1, all, "en"));
    row("The same on two cores", in -> annotate(in, 2, all, "en"));
    row("en-large, 100,000 words", in -> annotate(in, 1, pool, "en-large"));
    row(
        "en-xl against the other's en-large, 50,000 words",
        in -> annotate(in, 1, half, in.equals(checkouts.get(0)) ? "en-xl" : "en-large"));
    row("One sentence, two cores", in -> annotate(in, 2, one, "en"));
    for (String model : List.of("en", "en-large")) {
      row("Adapt " + model + " on 200 sentences, two cores", in -> adapt(in, batch, model));
    }
    row("The last, then rank 100,000 words", in -> adapt(in, batch, "en-large") + rank(in, pool));
  }

  /** Checkouts differ in whether they keep vectors unasked, so each gets a cache of its own. */
  private double rank(Path checkout, Path pool) throws IOException, InterruptedException {
    Path cache = inputs.work().resolve("cache" + checkouts.indexOf(checkout));
    return run.cached(checkout, cache, 2, "select", pool, "-m", "adapted.graft", "--words=1000")
        .wall();
  }

  private double annotate(Path checkout, int cores, Path text, String model)
      throws IOException, InterruptedException {
    return run.other(checkout, cores, "annotate", text, "-m", model).wall();
  }

  private double adapt(Path checkout, Path batch, String model)
      throws IOException, InterruptedException {
    return run.other(checkout, 2, "adapt", batch, "-m", model, "-o", inputs.fresh("adapted.graft"))
        .wall();
  }

  private void row(String name, Job job) throws IOException, InterruptedException {
    double[][] seconds = new double[2][TURNS];
    for (int turn = 0; turn < 2 * TURNS; turn++) {
      seconds[turn % 2][turn / 2] = job.run(checkouts.get(turn % 2));
    }
    Arrays.stream(seconds).forEach(Arrays::sort);
    double own = seconds[0][TURNS / 2];
    double other = seconds[1][TURNS / 2];
    System.out.printf(Locale.ROOT, "| %s | %.2f | %.2f | %.2f |%n", name, own, other, other / own);
  }

  private Path file(String name, CharSequence text) throws IOException {
    return Files.writeString(inputs.fresh(name + ".txt"), text);
  }

  private String unzipped(String name) throws IOException {
    try (InputStream in = new GZIPInputStream(Files.newInputStream(inputs.data().resolve(name)))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }
}
