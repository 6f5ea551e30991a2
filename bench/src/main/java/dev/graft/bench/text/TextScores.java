package dev.graft.bench.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.graft.eval.Counts;
import dev.graft.eval.Evaluation;
import dev.graft.eval.Measure;
import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.job.Feed;
import dev.graft.learn.Progress;
import dev.graft.pipeline.Batches;
import dev.graft.pipeline.Bundled;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Pipeline;
import dev.graft.pipeline.Scoring;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Request;
import dev.graft.text.Column;
import dev.graft.text.Misc;
import dev.graft.text.MultiwordToken;
import dev.graft.text.Sentence;
import dev.graft.text.Untokenized;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Scores a model's sentence breaks, its lemmas of unknown words, and its loss on text in capitals.
 *
 * <p>Its arguments are the folder of the corpora, "dev" or "test", and a model as for {@code -m}.
 */
public final class TextScores {
  private TextScores() {}

  public static void main(String[] args) throws IOException {
    Path data = Path.of(args[0]);
    boolean test = args[1].equals("test");
    Model model = Bundled.orFile(Path.of(args[2]));
    decisions(model, data.resolve("en-decisions/" + args[1] + ".jsonl.gz"));
    for (String name :
        List.of(
            "en-web/" + args[1] + ".conllu.gz",
            "en-biomedical/" + (test ? "test" : "pool") + ".conllu.gz",
            "en-academic/" + (test ? "test" : "pool") + ".conllu.gz")) {
      System.out.printf(
          "%-30s F1 of %s%n",
          name, ends(model, Corpus.read(data.resolve(name)), (kind, place) -> {}));
    }
    Set<String> known = new HashSet<>();
    Corpus.read(data.resolve("en-web/train.conllu.gz"))
        .forEach(
            each ->
                Stream.of(each.column(Column.FORM))
                    .forEach(form -> known.add(form.toLowerCase(Locale.ROOT))));
    List<Sentence> web = Corpus.read(data.resolve("en-web/" + args[1] + ".conllu.gz"));
    lemmas(model, "en-web", web, known, error -> {});
    lemmas(
        model,
        "en-academic",
        Corpus.read(data.resolve("en-academic/" + (test ? "test" : "pool") + ".conllu.gz")),
        known,
        error -> {});
    capitals(model, web);
  }

  /** F1 over the exact offsets at which the records' own lists end their sentences. */
  private static void decisions(Model model, Path file) throws IOException {
    Set<String> wanted = new HashSet<>();
    try (InputStream in = Input.of(file).bytes()) {
      for (JsonNode record :
          new ObjectMapper().readerFor(JsonNode.class).<JsonNode>readValues(in).readAll()) {
        record
            .get("sentences")
            .forEach(pair -> wanted.add(record.get("id").asText() + " " + pair.get(1)));
      }
    }
    List<String> found = new ArrayList<>();
    try (Batches text = new Batches(List.of(Input.of(file)), Progress.NONE)) {
      new Pipeline(model, Set.of(StageKind.TOKENIZE), Request.DEFAULT, 1)
          .sentences(text)
          .forEachRemaining(
              each ->
                  found.add(
                      Objects.requireNonNull(each.origin().document()).id()
                          + " "
                          + each.end(each.size())));
    }
    System.out.printf(
        "%-30s F1 of ends %.2f%n",
        "en-decisions",
        200.0 * found.stream().filter(wanted::contains).count() / (found.size() + wanted.size()));
  }

  /** The text of some sentences, and their ends in code points. */
  private static String text(List<Sentence> gold, Set<Long> ends) {
    StringBuilder text = new StringBuilder();
    long length = 0;
    String gap = "";
    for (Sentence sentence : gold) {
      boolean bare = Untokenized.is(sentence);
      boolean paragraph =
          sentence.comments().stream().anyMatch(line -> line.matches("# new(par|doc).*"));
      int before = text.length();
      text.append(paragraph ? "\n\n" : gap);
      gap = " ";
      if (bare) {
        for (int id = 1; id <= sentence.size(); id++) {
          String misc = sentence.get(Column.MISC, id);
          gap = !Misc.spaceAfter(misc) ? "" : misc.contains("\\n") ? "\n" : " ";
          text.append(sentence.form(id)).append(id < sentence.size() ? gap : "");
        }
      } else {
        text.append(sentence.text());
      }
      length += text.codePointCount(before, text.length());
      ends.add(length);
    }
    return text.toString();
  }

  private static List<Sentence> annotate(Model model, String text, StageKind last) {
    Pipeline pipeline =
        new Pipeline(model, EnumSet.range(StageKind.TOKENIZE, last), Request.DEFAULT, 1);
    List<Sentence> annotated = new ArrayList<>();
    try (Feed feed = Feed.of(text, Format.TEXT)) {
      feed.stream(pipeline, pipeline::annotateBatch, annotated::addAll);
    }
    return annotated;
  }

  /**
   * F1 over the exact offsets at which sentences end, and over whole sentences as in CoNLL 2018.
   */
  static String ends(Model model, List<Sentence> gold, BiConsumer<String, String> errors) {
    TreeSet<Long> wanted = new TreeSet<>();
    String text = text(gold, wanted);
    TreeSet<Long> found = new TreeSet<>();
    annotate(model, text, StageKind.TOKENIZE).forEach(each -> found.add(each.end(each.size())));
    int[] points = text.codePoints().toArray();
    Stream.concat(wanted.stream(), found.stream())
        .filter(end -> wanted.contains(end) != found.contains(end))
        .sorted()
        .forEach(
            end ->
                errors.accept(
                    wanted.contains(end) ? "missed" : "extra", around(points, end.intValue())));
    List<Long> right = found.stream().filter(wanted::contains).toList();
    long whole =
        right.stream().filter(end -> Objects.equals(found.lower(end), wanted.lower(end))).count();
    double all = found.size() + wanted.size();
    return "ends %.2f, sentences %.2f".formatted(200 * right.size() / all, 200 * whole / all);
  }

  private static String around(int[] points, int at) {
    int from = Math.max(0, at - 45);
    return new String(points, from, at - from)
        + "|"
        + new String(points, at, Math.min(35, points.length - at));
  }

  /** Counts the errors on words that training lacks, given the tokens but no tags. */
  static void lemmas(
      Model model, String name, List<Sentence> gold, Set<String> known, Consumer<String> errors) {
    List<Sentence> found = new Scoring(StageKind.TAG).analyse(model, gold, 1);
    int[] counts = new int[5];
    for (int s = 0; s < gold.size(); s++) {
      Sentence sentence = gold.get(s);
      for (int id = 1; id <= sentence.size(); id++) {
        String lemma = found.get(s).get(Column.LEMMA, id);
        if (sentence.has(Column.LEMMA, id)
            && !known.contains(sentence.form(id).toLowerCase(Locale.ROOT))) {
          counts[0]++;
          if (!lemma.equals(sentence.get(Column.LEMMA, id))) {
            int kind =
                sentence.get(Column.FEATS, id).matches(".*(Typo|Abbr)=Yes.*")
                    ? 1
                    : lemma.equalsIgnoreCase(sentence.get(Column.LEMMA, id)) ? 2 : 3;
            kind =
                kind > 1 && !found.get(s).get(Column.UPOS, id).equals(sentence.get(Column.UPOS, id))
                    ? 4
                    : kind;
            counts[kind]++;
            errors.accept(
                kind
                    + " "
                    + sentence.form(id)
                    + "/"
                    + found.get(s).get(Column.XPOS, id)
                    + ">"
                    + lemma
                    + "!"
                    + sentence.get(Column.LEMMA, id)
                    + "/"
                    + sentence.get(Column.XPOS, id));
          }
        }
      }
    }
    System.out.printf(
        "%-12s %d wrong lemmas of %d unknown words: %d typos and abbreviations, %d with a wrong UPOS, %d in case alone, %d others%n",
        name,
        counts[1] + counts[2] + counts[3] + counts[4],
        counts[0],
        counts[1],
        counts[4],
        counts[2],
        counts[3]);
  }

  static void capitals(Model model, List<Sentence> gold) {
    for (boolean upper : new boolean[] {false, true}) {
      List<Sentence> spelt = upper ? gold.stream().map(TextScores::inCapitals).toList() : gold;
      Evaluation tokens =
          Evaluation.of(spelt, new Scoring(StageKind.PARSE).analyse(model, spelt, 1));
      Evaluation raw =
          Evaluation.of(spelt, annotate(model, text(spelt, new HashSet<>()), StageKind.PARSE));
      System.out.printf(
          "en-web %-11s given tokens: LAS %.2f, lemmas %.2f; from text: sentences %.2f, words %.2f, LAS %.2f, lemmas %.2f%n",
          upper ? "in capitals" : "as written",
          f1(tokens, Measure.LAS),
          f1(tokens, Measure.LEMMAS),
          f1(raw, Measure.SENTENCES),
          f1(raw, Measure.WORDS),
          f1(raw, Measure.LAS),
          f1(raw, Measure.LEMMAS));
    }
  }

  private static double f1(Evaluation evaluation, Measure measure) {
    Counts counts = evaluation.counts(measure);
    return 200.0 * counts.correct() / (counts.gold() + counts.system());
  }

  private static Sentence inCapitals(Sentence sentence) {
    UnaryOperator<String> upper = text -> text.toUpperCase(Locale.ROOT);
    return sentence.toBuilder()
        .column(
            Column.FORM, Stream.of(sentence.column(Column.FORM)).map(upper).toArray(String[]::new))
        .multiwordTokens(
            sentence.multiwordTokens().stream()
                .map(
                    token ->
                        new MultiwordToken(
                            token.first(), token.last(), upper.apply(token.form()), token.misc()))
                .toList())
        .comment("text", upper.apply(sentence.text()))
        .build();
  }
}
