package dev.graft.bench;

import dev.graft.bench.drive.Inputs;
import dev.graft.bench.drive.Processes;
import dev.graft.bench.drive.Server;
import dev.graft.bench.drive.SparkRun;
import dev.graft.bench.drive.Worker;
import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.text.Sentence;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The library, the server and Spark beside the command line, on one core and the same text. */
final class Deployment {
  static final List<String> GROUPS = List.of("library", "http", "spark", "overload", "kill");
  private static final int WORDS = 1_000_000;
  private static final int PAGE = 500;
  private static final int FILES = 16;
  private static final int WARM_CALLS = 2000;

  private final Processes run;
  private final Map<List<String>, Double> commands = new HashMap<>();
  private final Inputs inputs;
  private final List<Sentence> english;
  private final Path text;

  Deployment(Inputs inputs) throws IOException {
    this.inputs = inputs;
    run = new Processes(inputs.work());
    english = inputs.english(WORDS);
    text = inputs.text("million", english);
  }

  void run(List<String> groups) throws Exception {
    System.out.println("| 1M words | s | words/s | command, s | share of its rate |");
    System.out.println("|---|--:|--:|--:|--:|");
    for (String group : groups) {
      switch (group) {
        case "library" -> library();
        case "http" -> http();
        case "spark" -> spark();
        case "overload" -> overload();
        default -> kill();
      }
    }
  }

  /** Seconds for {@code graft annotate} on a file, start-up included. */
  private double command(Path file, String... options) throws Exception {
    List<String> call =
        new ArrayList<>(List.of("annotate", file.toString(), "-o", "out", "--force"));
    call.addAll(List.of(options));
    if (!commands.containsKey(call)) {
      commands.put(call, run.graft(1, "4g", call.toArray()).wall());
    }
    return commands.get(call);
  }

  private void library() throws Exception {
    row("Library, warm, all stages", warm(true, "annotate", text.toString()), command(text));
    Path tagged = inputs.unparsed("million", english, Format.CONLLU);
    row(
        "Library without the vector module, warm, parsing",
        warm(false, "annotate", tagged.toString(), "--stages=parse"),
        command(tagged, "--stages", "parse"));
  }

  /** Seconds for the second of two passes through the library. */
  private double warm(boolean vectors, String... command) throws Exception {
    try (Worker library = Worker.library(run, 1, "4g", vectors)) {
      library.call(List.of(command));
      return library.call(List.of(command)).wall();
    }
  }

  private void http() throws Exception {
    List<String> pages = texts(english, PAGE);
    double trees = command(text, "--stages", "tokenize,tag,parse");
    double roles = command(text, "--confidence", "--to", "jsonl");
    try (Server server = new Server(run, 1, "1g")) {
      HttpLoad load = new HttpLoad(server);
      load.seconds(pages.subList(0, pages.size() / 2), server::json);
      row("HTTP, warm, /v1/annotate, pages of 500 words", load.seconds(pages, server::json), roles);
      load.seconds(pages.subList(0, pages.size() / 4), server::udpipe);
      row("HTTP, warm, /process, the same pages", load.seconds(pages, server::udpipe), trees);
      List<String> sentences = english.stream().limit(2 * WARM_CALLS).map(Sentence::text).toList();
      load.latencies(sentences.subList(0, WARM_CALLS));
      double[] millis = load.latencies(sentences.subList(WARM_CALLS, sentences.size()));
      System.out.printf(
          Locale.ROOT,
          "| One sentence at /v1/annotate: median %.2f ms, 99th percentile %.2f ms | | | | |%n",
          millis[millis.length / 2],
          millis[millis.length * 99 / 100]);
    }
  }

  private void overload() throws Exception {
    try (Server server = new Server(run, 1, "256m")) {
      System.out.println(new HttpLoad(server).overload(texts(english, 10 * PAGE).subList(0, 40)));
    }
  }

  private void spark() throws Exception {
    SparkRun spark = new SparkRun(inputs);
    double start = spark.oneCore(List.of(inputs.text("one", english.subList(0, 1)))).wall();
    String job = String.format(Locale.ROOT, "Spark, after %.1f s of start-up", start);
    row(job, spark.oneCore(files()).wall() - start, command(text));
  }

  private void kill() throws Exception {
    List<Path> files = files();
    List<Object> call = new ArrayList<>(List.of("annotate", "-o", "whole.conllu"));
    call.addAll(files);
    run.graft(2, "4g", call.toArray());
    Path expected = inputs.work().resolve("whole.conllu");
    if (Files.mismatch(expected, new SparkRun(inputs).killingAnExecutor(files)) >= 0) {
      throw new IllegalStateException("Spark's output differs from the command line's");
    }
    System.out.printf(
        "One of two executors killed: %d sentences, byte for byte the command line's%n",
        Corpus.read(expected).size());
  }

  private List<Path> files() throws IOException {
    List<Path> files = new ArrayList<>();
    int size = english.size();
    for (int i = 0; i < FILES; i++) {
      files.add(inputs.text("part" + i, english.subList(i * size / FILES, (i + 1) * size / FILES)));
    }
    return files;
  }

  /** Texts of about so many words, five sentences to a paragraph. */
  private static List<String> texts(List<Sentence> sentences, int words) {
    return Inputs.runs(words, sentences).stream().map(Inputs::prose).toList();
  }

  private static void row(String job, double seconds, double command) {
    System.out.printf(
        Locale.ROOT,
        "| %s | %.2f | %.0f | %.2f | %.0f%% |%n",
        job,
        seconds,
        WORDS / seconds,
        command,
        100 * command / seconds);
  }
}
