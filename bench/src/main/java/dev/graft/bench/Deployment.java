package dev.graft.bench;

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
public final class Deployment {
  private static final List<String> SPEED = List.of("library", "http", "spark");
  private static final List<String> FAULTS = List.of("overload", "kill");
  private static final int WORDS = 1_000_000;
  private static final int PAGE = 500;
  private static final int FILES = 16;
  private static final int WARM_CALLS = 2000;

  private final Path work = Files.createDirectories(Path.of("bench/target/work").toAbsolutePath());
  private final Processes run = new Processes(work);
  private final Map<List<String>, Double> commands = new HashMap<>();
  private final Inputs inputs;
  private final List<Sentence> english;
  private final Path text;

  private Deployment(Path data) throws IOException {
    inputs = new Inputs(data, work);
    english = inputs.english(WORDS);
    text = inputs.text("million", english);
  }

  /** The arguments are the folder of the corpora, then the groups; none means those of speed. */
  public static void main(String[] args) throws Exception {
    List<String> groups = args.length > 1 ? List.of(args).subList(1, args.length) : SPEED;
    if (!groups.stream().allMatch(group -> SPEED.contains(group) || FAULTS.contains(group))
        || !Files.isDirectory(Path.of(args[0]))) {
      System.err.printf(
          "usage: bench/deploy, with any of %s %s and the corpora in %s%n", SPEED, FAULTS, args[0]);
      System.exit(2);
    }
    Deployment bench = new Deployment(Path.of(args[0]).toAbsolutePath());
    bench.run.graft(2, "1g", "--version");
    System.out.println("| 1M words | s | words/s | command, s | share of its rate |");
    System.out.println("|---|--:|--:|--:|--:|");
    for (String group : groups) {
      switch (group) {
        case "library" -> bench.library();
        case "http" -> bench.http();
        case "spark" -> bench.spark();
        case "overload" -> bench.overload();
        default -> bench.kill();
      }
    }
  }

  /** Seconds for {@code graft annotate} on a file, start-up included. */
  private double command(Path file, String... options) throws Exception {
    List<String> call = new ArrayList<>(List.of("annotate", file.toString(), "-o", "out"));
    call.addAll(List.of(options));
    if (!commands.containsKey(call)) {
      commands.put(call, run.graft(1, "4g", call.toArray()));
    }
    return commands.get(call);
  }

  private void library() throws Exception {
    String all = "tokenize,tag,parse,srl";
    row("Library, warm, all stages", LibraryRun.seconds(true, text, all), command(text));
    Path tagged = inputs.unparsed("million", english, Format.CONLLU);
    row(
        "Library without the vector module, warm, parsing",
        LibraryRun.seconds(false, tagged, "parse"),
        command(tagged, "--stages", "parse"));
  }

  private void http() throws Exception {
    List<String> pages = texts(english, PAGE);
    double trees = command(text, "--stages", "tokenize,tag,parse");
    double roles = command(text, "--confidence", "--to", "jsonl");
    try (HttpLoad server = new HttpLoad("1g")) {
      server.seconds(pages.subList(0, pages.size() / 2), server::json);
      row(
          "HTTP, warm, /v1/annotate, pages of 500 words",
          server.seconds(pages, server::json),
          roles);
      server.seconds(pages.subList(0, pages.size() / 4), server::udpipe);
      row("HTTP, warm, /process, the same pages", server.seconds(pages, server::udpipe), trees);
      List<String> sentences = english.stream().limit(2 * WARM_CALLS).map(Sentence::text).toList();
      server.latencies(sentences.subList(0, WARM_CALLS));
      double[] millis = server.latencies(sentences.subList(WARM_CALLS, sentences.size()));
      System.out.printf(
          Locale.ROOT,
          "| One sentence at /v1/annotate: median %.2f ms, 99th percentile %.2f ms | | | | |%n",
          millis[millis.length / 2],
          millis[millis.length * 99 / 100]);
    }
  }

  private void overload() throws Exception {
    try (HttpLoad server = new HttpLoad("256m")) {
      System.out.println(server.overload(texts(english, 10 * PAGE).subList(0, 40)));
    }
  }

  private void spark() throws Exception {
    SparkRun spark = new SparkRun(work);
    double start = spark.oneCore(List.of(inputs.text("one", english.subList(0, 1))));
    String job = String.format(Locale.ROOT, "Spark, after %.1f s of start-up", start);
    row(job, spark.oneCore(files()) - start, command(text));
  }

  private void kill() throws Exception {
    List<Path> files = files();
    List<Object> call = new ArrayList<>(List.of("annotate", "-o", "whole.conllu"));
    call.addAll(files);
    run.graft(2, "4g", call.toArray());
    Path expected = work.resolve("whole.conllu");
    if (Files.mismatch(expected, new SparkRun(work).killingAnExecutor(files)) >= 0) {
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
    List<String> texts = new ArrayList<>();
    StringBuilder page = new StringBuilder();
    for (int i = 0, size = 0; i < sentences.size(); i++) {
      page.append(sentences.get(i).text()).append(i % 5 == 4 ? "\n\n" : " ");
      size += sentences.get(i).size();
      if (size >= words || i + 1 == sentences.size()) {
        texts.add(page.toString());
        page.setLength(0);
        size = 0;
      }
    }
    return texts;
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

  /** A command that runs this JVM's own Java. */
  static String java() {
    return Path.of(System.getProperty("java.home"), "bin", "java").toString();
  }
}
