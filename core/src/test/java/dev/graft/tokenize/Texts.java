package dev.graft.tokenize;

import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.format.ParagraphReader;
import dev.graft.stage.Training;
import dev.graft.text.Column;
import dev.graft.text.Paragraph;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Made-up treebanks, and short ways to tokenize and show text. */
final class Texts {
  static final List<Sentence> TREEBANK =
      treebank(
          "The cat sleeps|.",
          "We don't=do+n't know|, really|.",
          "They didn't=did+n't call (|sadly|)|.",
          "Is the well|-|known dog here|?",
          "Ann's=Ann+'s book costs 3.50 now|.",
          "She read della=di+la vita|.",
          "It is Bob's=Bob+'s|!",
          "The price is 12.75 today|, not 10|.",
          "Then the man said \"|no|\"|.",
          "He saw a red|-|haired girl|.");

  static final Tokenizer TOKENIZER = train(TREEBANK);

  private Texts() {}

  /** Each sentence three times. A bar separates tokens that touch; "della=di+la" is multiword. */
  static List<Sentence> treebank(String... sentences) {
    StringBuilder out = new StringBuilder();
    for (String sentence : sentences) {
      int id = 1;
      for (String chunk : sentence.split(" ", -1)) {
        String[] tokens = chunk.split("\\|", -1);
        for (int i = 0; i < tokens.length; i++) {
          String misc = i + 1 < tokens.length ? "SpaceAfter=No" : "_";
          String[] parts = tokens[i].split("[=+]", -1);
          out.append(row(parts.length == 1 ? "" + id++ : id + "-" + (id + 1), parts[0], misc));
          for (int word = 1; word < parts.length; word++) {
            out.append(row("" + id++, parts[word], "_"));
          }
        }
      }
      out.append('\n');
    }
    return Corpus.read(Input.of("toy.conllu", out.toString().repeat(3)));
  }

  private static String row(String id, String form, String misc) {
    return id + "\t" + form + "\t_".repeat(7) + "\t" + misc + "\n";
  }

  static Tokenizer train(List<Sentence> data) {
    return new TokenizerLearner().train(data, List.of(), Training.DEFAULT);
  }

  static List<Sentence> tokenize(Tokenizer tokenizer, String text, Format format) {
    List<Sentence> sentences = new ArrayList<>();
    Input input = Input.of("doc.txt", text).withFormat(format);
    try (ParagraphReader reader = new ParagraphReader(input.decode(), warning -> {})) {
      for (Paragraph piece = reader.read(); piece != null; piece = reader.read()) {
        sentences.addAll(tokenizer.tokenize(piece));
      }
    }
    return sentences;
  }

  /** The words with spaces between them, and " / " between sentences. */
  static String words(Tokenizer tokenizer, String text) {
    return words(tokenize(tokenizer, text, Format.TEXT));
  }

  static String words(List<Sentence> sentences) {
    return sentences.stream()
        .map(sentence -> Arrays.asList(sentence.column(Column.FORM)))
        .map(forms -> String.join(" ", forms))
        .collect(Collectors.joining(" / "));
  }
}
