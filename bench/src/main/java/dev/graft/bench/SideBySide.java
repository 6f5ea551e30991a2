package dev.graft.bench;

import dev.graft.bench.drive.Cost;
import dev.graft.bench.drive.Inputs;
import dev.graft.bench.drive.Processes;
import dev.graft.eval.AttachmentScores;
import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.text.Sentence;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** Runs Graft and MaltParser on the same jobs in one sitting, and prints times and their ratios. */
final class SideBySide {
  static final List<String> GROUPS = List.of("parse", "accurate", "encoder", "srl", "text");
  private static final int MILLION = 1_000_000;
  private static final int QUARTER = 250_000;
  private static final String HEAP = "4g";
  private static final String MALT_SETTINGS = "-a stackproj -pp head -l liblinear -grl root";

  private final Inputs inputs;
  private final Processes run;
  private final List<Sentence> english;
  private final Path million;
  private final Cost maltTraining;
  private @Nullable Cost maltMillion;

  SideBySide(Inputs inputs) throws IOException, InterruptedException {
    this.inputs = inputs;
    run = new Processes(inputs.work());
    english = inputs.english(MILLION);
    million = inputs.unparsed("million", english, Format.CONLLU);
    Path train = inputs.write("train", inputs.read("en-web/train"), Format.CONLLX);
    String learn = "-m learn -i " + train.getFileName() + " " + MALT_SETTINGS;
    maltTraining = run.malt(2, (Object[]) learn.split(" "));
  }

  void run(List<String> groups) throws Exception {
    System.out.println("| job | Graft, s | against | s | ratio |\n|---|--:|---|--:|--:|");
    for (String group : groups) {
      switch (group) {
        case "parse" -> parse();
        case "accurate" -> accurate();
        case "encoder" -> encoder();
        case "srl" -> roles();
        default -> text();
      }
    }
  }

  private void parse() throws Exception {
    Cost training = train(2, "en-web/train", "parse", "fast");
    row("Train on en-web, two cores", training, "MaltParser", maltTraining);
    Cost oneCore = median(() -> annotate(1, "fast.graft", million));
    row("Parse 1M words", oneCore, "MaltParser", maltMillion());
    row(
        "The same on two cores",
        median(() -> annotate(2, "fast.graft", million)),
        "one core",
        oneCore);
    List<Sentence> test = inputs.read("en-web/test");
    compare("Parse one sentence", test.subList(1, 2));
    compare("Parse en-web test", test);
    String scores = "LAS " + las(test, "out.conllu") + " against " + las(test, "out.conllx");
    System.out.println("| " + scores + " | | | | |");
    row(
        "Adapt on 200 sentences, two cores",
        median(() -> adapt("fast.graft")),
        "training",
        training);
    Path tenfold = inputs.unparsed("tenfold", inputs.english(10 * MILLION), Format.CONLLU);
    row(
        "Parse 10M words in a 512 MB heap",
        run.graft(1, "512m", "annotate", tenfold, "-m", "fast.graft", "-o", "out.conllu"),
        "1M words",
        oneCore);
    Files.delete(tenfold);
  }

  private void compare(String job, List<Sentence> sentences) throws Exception {
    Path conllu = inputs.unparsed("small", sentences, Format.CONLLU);
    row(
        job,
        median(() -> annotate(1, "fast.graft", conllu)),
        "MaltParser",
        median(() -> maltParse(sentences)));
  }

  private void accurate() throws Exception {
    Cost training = train(2, "en-web/train", "parse", "accurate");
    row("Train the accurate profile, two cores", training, "MaltParser", maltTraining);
    row(
        "Parse 1M words with it",
        annotate(1, "accurate.graft", million),
        "MaltParser",
        maltMillion());
  }

  private void encoder() throws Exception {
    List<Sentence> sentences = Inputs.take(QUARTER, english);
    Path text = inputs.text("quarter", sentences);
    Cost trees = annotate(1, "en-large", text, "--stages=tokenize,tag,parse");
    long rate = Math.round(QUARTER / trees.wall());
    row(
        "250,000 words of raw text to trees with en-large, " + rate + " words/s",
        trees,
        "MaltParser's parsing",
        maltParse(sentences));
    row("Adapt en-large on 200 sentences, two cores", adapt("en-large"), "en", adapt("en"));
  }

  private void roles() throws Exception {
    Cost training = train(1, "en-web-srl/train", "srl", "fast");
    row("Train srl on en-web-srl", training, "MaltParser's training", maltTraining);
    Path trees = inputs.write("trees", english, Format.CONLLU);
    row(
        "Label 1M words with roles",
        median(() -> annotate(1, "fast.graft", trees)),
        "MaltParser's parsing",
        maltMillion());
    List<Sentence> court = new ArrayList<>();
    int predicates = 0;
    for (Sentence sentence : inputs.read("en-court-srl/target")) {
      if (predicates < 500) {
        court.add(sentence);
        predicates += sentence.propositions().size();
      }
    }
    Path target = inputs.write("court", court, Format.CONLLU);
    String source = "--source=" + inputs.path("en-web-srl/train");
    row(
        "Adapt srl on 500 predicates",
        median(() -> adapt(1, "fast.graft", target)),
        "feature augmentation",
        adapt(1, "fast.graft", target, "--method=feature-augmentation", source));
  }

  private void text() throws Exception {
    Path text = inputs.text("million", english);
    for (String stages : List.of("tokenize,tag,parse", "tokenize,tag,parse,srl")) {
      row(
          "1M words of raw text: " + stages.replace(",", ", "),
          median(() -> annotate(1, "en", text, "--stages=" + stages)),
          "MaltParser's parsing",
          maltMillion());
    }
  }

  /** Leaves a model that is named after its profile. */
  private Cost train(int cores, String corpus, String stage, String profile) throws Exception {
    return graft(
        cores,
        "train",
        inputs.path(corpus),
        profile + ".graft",
        "--stages=" + stage,
        "--profile=" + profile);
  }

  private Cost annotate(int cores, String model, Path input, String... options) throws Exception {
    return graft(cores, "annotate", input, "out.conllu", withModel(model, options));
  }

  private Cost adapt(String model) throws Exception {
    List<Sentence> batch = inputs.read("en-biomedical/pool").subList(0, 200);
    return adapt(2, model, inputs.write("batch", batch, Format.CONLLU));
  }

  private Cost adapt(int cores, String model, Path data, String... options) throws Exception {
    return graft(cores, "adapt", data, "adapted.graft", withModel(model, options));
  }

  private static String[] withModel(String model, String... options) {
    return ArrayUtils.add(options, "--model=" + model);
  }

  private Cost graft(int cores, String command, Path input, String output, String... options)
      throws Exception {
    List<Object> words = new ArrayList<>(List.of(command, input, "-o", output, "--force"));
    words.addAll(List.of(options));
    return run.graft(cores, HEAP, words.toArray());
  }

  private Cost maltMillion() throws Exception {
    if (maltMillion == null) {
      maltMillion = maltParse(english);
    }
    return maltMillion;
  }

  private Cost maltParse(List<Sentence> sentences) throws Exception {
    Path input = inputs.unparsed("malt", sentences, Format.CONLLX);
    return run.malt(1, "-m", "parse", "-i", input, "-o", "out.conllx");
  }

  private String las(List<Sentence> gold, String output) {
    List<Sentence> system = Corpus.read(inputs.work().resolve(output));
    return String.format(Locale.ROOT, "%.2f", AttachmentScores.of(gold, system).las());
  }

  private static Cost median(Callable<Cost> job) throws Exception {
    List<Cost> runs = new ArrayList<>(List.of(job.call(), job.call(), job.call()));
    runs.sort(Comparator.comparingDouble(Cost::wall));
    return runs.get(1);
  }

  private static void row(String job, Cost own, String against, Cost other) {
    System.out.printf(
        Locale.ROOT,
        "| %s | %.2f | %s | %.2f | %.2f |%n",
        job,
        own.wall(),
        against,
        other.wall(),
        other.wall() / own.wall());
  }
}
