package dev.graft.bench;

import dev.graft.eval.AttachmentScores;
import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.text.Sentence;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;

/** Runs Graft and MaltParser on the same jobs in one sitting, and prints times and their ratios. */
public final class SideBySide {
  private static final List<String> GROUPS = List.of("parse", "accurate", "srl", "text");
  private static final int MILLION = 1_000_000;
  private static final String HEAP = "4g";

  private final Path work = Files.createDirectories(Path.of("bench/target/work").toAbsolutePath());
  private final Processes run = new Processes(work);
  private final Inputs inputs;
  private final List<Sentence> english;
  private final Path million;
  private double maltTraining;
  private double maltMillion;

  private SideBySide(Path data) throws IOException {
    inputs = new Inputs(data, work);
    english = inputs.english(MILLION);
    million = inputs.unparsed("million", english, Format.CONLLU);
  }

  /** The arguments are the folder of the corpora, then the groups to run, or none for all. */
  public static void main(String[] args) throws Exception {
    List<String> groups = args.length > 1 ? List.of(args).subList(1, args.length) : GROUPS;
    if (!GROUPS.containsAll(groups) || !Files.isDirectory(Path.of(args[0]))) {
      System.err.println(
          "usage: bench/run [kernels | "
              + String.join(" | ", GROUPS)
              + "]..., with the corpora in "
              + args[0]);
      System.exit(2);
    }
    SideBySide bench = new SideBySide(Path.of(args[0]).toAbsolutePath());
    bench.yardstick();
    for (String group : groups) {
      switch (group) {
        case "parse" -> bench.parse();
        case "accurate" -> bench.accurate();
        case "srl" -> bench.roles();
        default -> bench.text();
      }
    }
  }

  private void yardstick() throws Exception {
    run.graft(2, HEAP, "--version");
    Path train = inputs.write("train", inputs.read("en-web/train"), Format.CONLLX);
    maltTraining =
        run.malt(
            2,
            "-m",
            "learn",
            "-i",
            train,
            "-a",
            "stackproj",
            "-pp",
            "head",
            "-l",
            "liblinear",
            "-grl",
            "root");
    maltMillion = maltParse(inputs.unparsed("million", english, Format.CONLLX));
    System.out.println("| job | Graft, s | against | s | ratio |\n|---|--:|---|--:|--:|");
  }

  private void parse() throws Exception {
    double training =
        run.graft(
            2, HEAP, "train", inputs.path("en-web/train"), "--stages", "parse", "-o", "fast.graft");
    row("Train on en-web, two cores", training, "MaltParser", maltTraining);
    double oneCore = median(3, () -> annotate(1, "fast.graft", million));
    row("Parse 1M words", oneCore, "MaltParser", maltMillion);
    row(
        "The same on two cores",
        median(3, () -> annotate(2, "fast.graft", million)),
        "one core",
        oneCore);
    List<Sentence> test = inputs.read("en-web/test");
    compare("Parse one sentence", test.subList(1, 2));
    compare("Parse en-web test", test);
    String scores = "LAS " + las(test, "out.conllu") + " against " + las(test, "out.conllx");
    System.out.println("| " + scores + " | | | | |");
    Path batch =
        inputs.write("batch", inputs.read("en-biomedical/pool").subList(0, 200), Format.CONLLU);
    row(
        "Adapt on 200 sentences, two cores",
        median(
            3, () -> run.graft(2, HEAP, "adapt", batch, "-m", "fast.graft", "-o", "adapted.graft")),
        "training",
        training);
    Path tenfold = inputs.unparsed("tenfold", inputs.english(10 * MILLION), Format.CONLLU);
    row(
        "Parse 10M words in a 512 MB heap",
        run.graft(1, "512m", "annotate", tenfold, "-m", "fast.graft", "-o", "out.conllu"),
        "ten times 1M words",
        10 * oneCore);
    Files.delete(tenfold);
  }

  private void compare(String job, List<Sentence> sentences) throws Exception {
    Path conllu = inputs.unparsed("small", sentences, Format.CONLLU);
    Path conllx = inputs.unparsed("small", sentences, Format.CONLLX);
    row(
        job,
        median(3, () -> annotate(1, "fast.graft", conllu)),
        "MaltParser",
        median(3, () -> maltParse(conllx)));
  }

  private void accurate() throws Exception {
    double training =
        run.graft(
            2,
            HEAP,
            "train",
            inputs.path("en-web/train"),
            "--stages",
            "parse",
            "--profile",
            "accurate",
            "-o",
            "accurate.graft");
    row("Train the accurate profile, two cores", training, "MaltParser", maltTraining);
    row(
        "Parse 1M words with it",
        annotate(1, "accurate.graft", million),
        "MaltParser",
        maltMillion);
  }

  private void roles() throws Exception {
    double training =
        run.graft(
            1,
            HEAP,
            "train",
            inputs.path("en-web-srl/train"),
            "--stages",
            "srl",
            "-o",
            "srl.graft");
    row("Train srl on en-web-srl", training, "MaltParser's training", maltTraining);
    Path trees = inputs.write("trees", english, Format.CONLLU);
    row(
        "Label 1M words with roles",
        median(3, () -> annotate(1, "srl.graft", trees)),
        "MaltParser's parsing",
        maltMillion);
  }

  private void text() throws Exception {
    Path text = inputs.text("million", english);
    for (String stages : List.of("tokenize,tag,parse", "tokenize,tag,parse,srl")) {
      row(
          "1M words of raw text: " + stages.replace(",", ", "),
          median(
              3,
              () -> run.graft(1, HEAP, "annotate", text, "--stages", stages, "-o", "out.conllu")),
          "MaltParser's parsing",
          maltMillion);
    }
  }

  private double annotate(int cores, String model, Path input) throws Exception {
    return run.graft(cores, HEAP, "annotate", input, "-m", model, "-o", "out.conllu");
  }

  private double maltParse(Path input) throws Exception {
    return run.malt(1, "-m", "parse", "-i", input, "-o", "out.conllx");
  }

  private String las(List<Sentence> gold, String output) {
    return String.format(
        Locale.ROOT, "%.2f", AttachmentScores.of(gold, Corpus.read(work.resolve(output))).las());
  }

  private static double median(int runs, Callable<Double> job) throws Exception {
    double[] seconds = new double[runs];
    for (int i = 0; i < runs; i++) {
      seconds[i] = job.call();
    }
    Arrays.sort(seconds);
    return seconds[runs / 2];
  }

  private static void row(String job, double seconds, String against, double other) {
    System.out.printf(
        Locale.ROOT,
        "| %s | %.2f | %s | %.2f | %.2f |%n",
        job,
        seconds,
        against,
        other,
        other / seconds);
  }
}
