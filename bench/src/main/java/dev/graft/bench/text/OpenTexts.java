package dev.graft.bench.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.graft.format.Corpus;
import dev.graft.format.Input;
import dev.graft.text.Sentence;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;

/** The paragraphs of the openly licensed texts that the bundled models are distilled on. */
final class OpenTexts {
  private static final Path LIST = Path.of("models/texts.tsv");
  private static final int ARTICLE_WORDS = 300_000;

  /** Tables, references and code have fewer letters than this. */
  private static final double LETTERS = 0.65;

  /** What a site's templates would have replaced. */
  private static final Pattern MARKUP = Pattern.compile("\\{[{%]");

  private final HeldOut heldOut;
  private final Random random = new Random(1);
  private final List<String> paragraphs = new ArrayList<>();

  private OpenTexts(Path data) throws IOException {
    heldOut = new HeldOut(data);
  }

  /** In random order, from the corpora's folder and from one with a copy of each repository. */
  static List<String> read(Path data, Path copies) throws IOException {
    OpenTexts texts = new OpenTexts(data);
    for (String line : Files.readAllLines(LIST)) {
      if (!line.startsWith("#")) {
        String[] cells = line.split("\t", -1);
        List<String> all = repository(copies.resolve(cells[0]), cells[2], cells[3]);
        texts.sample(cells[0], all, Integer.parseInt(cells[4]));
      }
    }
    texts.sample(
        "CRAFT",
        Lessons.paragraphs(Input.of(data.resolve("en-biomedical/raw.txt.gz"))),
        ARTICLE_WORDS);
    texts.sample(
        "decisions",
        Corpus.read(data.resolve("en-decisions/dev.jsonl.gz")).stream()
            .map(Sentence::text)
            .toList(),
        Integer.MAX_VALUE);
    List<String> terms = new ArrayList<>();
    Archives.read(data.resolve("en-terms/policies.tar.gz"), ".md")
        .forEach(text -> terms.addAll(Lessons.paragraphs(Input.of("terms.md", text))));
    texts.sample("terms", terms, Integer.MAX_VALUE);
    Collections.shuffle(texts.paragraphs, texts.random);
    return texts.paragraphs;
  }

  private static List<String> repository(Path copy, String names, String selector)
      throws IOException {
    PathMatcher wanted = FileSystems.getDefault().getPathMatcher("glob:{" + names + "}{,/**}");
    List<String> all = new ArrayList<>();
    try (Stream<Path> files = Files.walk(copy)) {
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        if (wanted.matches(copy.relativize(file))) {
          all.addAll(paragraphs(file, selector));
        }
      }
    }
    return all;
  }

  private static List<String> paragraphs(Path file, String selector) throws IOException {
    String name = file.toString();
    if (name.endsWith(".md")) {
      return Lessons.paragraphs(Input.of(file));
    }
    if (name.endsWith(".json")) {
      return new ObjectMapper()
          .readTree(file.toFile()).findValuesAsText(selector).stream()
              .flatMap(html -> Stream.of(html.split("<br>|</p>")))
              .map(html -> Jsoup.parse(html).text())
              .toList();
    }
    if (!name.endsWith("ml")) {
      return List.of();
    }
    Element document = Jsoup.parse(file, UTF_8.name(), "", Parser.xmlParser());
    document
        .select("fig, table-wrap, supplementary-material, disp-formula, inline-formula")
        .remove();
    return document.select(selector).stream()
        .flatMap(element -> Stream.of(element.wholeText().split("\\s{4,}")))
        .toList();
  }

  private void sample(String source, List<String> all, int most) {
    List<String> distinct =
        new ArrayList<>(new LinkedHashSet<>(all.stream().map(OpenTexts::tidied).toList()));
    Collections.shuffle(distinct, random);
    long words = 0;
    for (String paragraph : distinct) {
      if (words < most
          && paragraph.chars().filter(Character::isLetter).count() > LETTERS * paragraph.length()
          && !MARKUP.matcher(paragraph).find()
          && !heldOut.overlaps(paragraph)) {
        paragraphs.add(paragraph);
        words += paragraph.split(" ", -1).length;
      }
    }
    System.err.println(source + ": " + words + " words");
  }

  /** On one line, and without the invisible joiners of typeset books. */
  private static String tidied(String paragraph) {
    return paragraph.replaceAll("\\p{Cf}", "").replaceAll("(?U)\\s+", " ").strip();
  }
}
