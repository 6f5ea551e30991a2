package dev.graft.bench.text;

import dev.graft.format.Input;
import dev.graft.format.ParagraphReader;
import dev.graft.text.DocumentInfo;
import dev.graft.text.Origin;
import dev.graft.text.Paragraph;
import dev.graft.text.Sentence;
import dev.graft.text.Untokenized;
import dev.graft.tokenize.Tokenizer;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;

/** Examples of sentence breaks that take no annotation. */
final class Lessons {
  private static final Pattern STOPPED = Pattern.compile("[.!?][\"”’')\\]]*$");

  private static final double JOINED = 0.2;

  private Lessons() {}

  static List<String> paragraphs(Input input) {
    List<String> all = new ArrayList<>();
    try (ParagraphReader reader = new ParagraphReader(input.decode(), warning -> {})) {
      for (Paragraph piece = reader.read(); piece != null; piece = reader.read()) {
        all.add(piece.text());
      }
    }
    return all;
  }

  /**
   * Edited text as it is when its line ends are lost: each heading runs into what follows it.
   * Inside a paragraph, only those of the tokenizer's breaks count that follow a stop.
   */
  static List<Sentence> runIn(Tokenizer tokenizer, List<String> paragraphs) {
    StringBuilder text = new StringBuilder();
    IntArrayList bounds = new IntArrayList();
    for (String paragraph : paragraphs) {
      int base = text.length();
      bounds.add(base);
      List<Sentence> found = tokenizer.tokenize(Paragraph.of(paragraph, Paragraph.Kind.TEXT));
      for (Sentence sentence : found.subList(0, found.size() - 1)) {
        if (STOPPED.matcher(sentence.text()).find()) {
          int end = base + paragraph.offsetByCodePoints(0, (int) sentence.end(sentence.size()));
          bounds.add(end);
          bounds.add(end);
        }
      }
      bounds.add(text.append(paragraph).length());
      // Half of the whole paragraphs run on too, or no heading would follow a sentence.
      text.append(STOPPED.matcher(paragraph).find() && paragraph.length() % 2 == 0 ? "\n\n" : " ");
    }
    return Untokenized.of(
        text.toString(),
        bounds.toIntArray(),
        new DocumentInfo("articles", Map.of()),
        new Origin("articles", 1));
  }

  /** A treebank with some paragraphs joined, since so many of them end without a stop. */
  static List<Sentence> runTogether(List<Sentence> treebank) {
    Random random = new Random(1);
    List<Sentence> joined = new ArrayList<>();
    for (Sentence sentence : treebank) {
      List<String> comments =
          sentence.comments().stream().filter(line -> !line.startsWith("# newpar")).toList();
      joined.add(
          random.nextDouble() < JOINED
              ? sentence.toBuilder().comments(comments).build()
              : sentence);
    }
    return joined;
  }
}
