package dev.graft.serve;

import dev.graft.error.DataException;
import dev.graft.format.Format;
import dev.graft.format.SentenceReader;
import dev.graft.job.Feed;
import dev.graft.text.Column;
import dev.graft.text.Misc;
import dev.graft.text.MultiwordToken;
import dev.graft.text.Sentence;
import dev.graft.text.Spacing;
import dev.graft.text.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** UDPipe's input formats, and its tokenizer's options. */
final class UdpipeInput {
  static final String TOKENIZER = "tokenizer";
  static final String NORMALIZED = "normalized_spaces";
  private static final String PRESEGMENTED = "presegmented";
  private static final String RANGES = "ranges";

  static final List<String> TOKENIZER_FLAGS = List.of(NORMALIZED, PRESEGMENTED, RANGES);
  static final Map<String, List<String>> FORMATS =
      Map.of("conllu", List.of("v2"), "horizontal", List.of(), "vertical", List.of());

  private UdpipeInput() {}

  static Feed open(String data, UdpipeOption input) {
    return switch (input.name()) {
      case TOKENIZER -> Feed.of(data, input.has(PRESEGMENTED) ? Format.LINES : Format.TEXT);
      case "conllu" -> Feed.of(data, Format.CONLLU);
      default -> Feed.of(words(data, input.name().equals("vertical")));
    };
  }

  /** Unlike Graft's tokens format, these allow spaces inside a word. */
  private static List<Sentence> words(String data, boolean vertical) {
    List<Sentence> sentences = new ArrayList<>();
    List<String> forms = new ArrayList<>();
    long number = 0;
    // A vertical sentence ends in an empty line, so there it takes two to start a paragraph.
    int gap = vertical ? 2 : 1;
    int empty = gap;
    for (String line : (data.replaceFirst("^\ufeff", "") + "\n\n").lines().toList()) {
      number++;
      if (line.isBlank() && forms.isEmpty()) {
        empty++;
      } else if (!vertical) {
        for (String token : line.split("[ \t]+", -1)) {
          String form = token.replace('\u00a0', ' ').strip();
          if (!form.isEmpty()) {
            forms.add(form);
          }
        }
      } else if (!line.isBlank()) {
        String form = line.split("\t", 2)[0].strip();
        if (form.isEmpty()) {
          throw new DataException("text", number, "the first column is empty");
        }
        forms.add(form);
      }
      if (forms.size() > SentenceReader.MAX_WORDS) {
        throw new DataException(
            "text", number, "the sentence has more than " + SentenceReader.MAX_WORDS + " words");
      }
      if (!forms.isEmpty() && (!vertical || line.isBlank())) {
        String id = Integer.toString(sentences.size() + 1);
        List<String> marks =
            sentences.isEmpty()
                ? List.of("# newdoc", "# newpar")
                : empty >= gap ? List.of("# newpar") : List.of();
        sentences.add(
            Sentence.of(forms.toArray(String[]::new))
                .comments(marks)
                .comment("sent_id", id)
                .build());
        forms.clear();
        empty = vertical ? 1 : 0;
      }
    }
    return sentences;
  }

  /** The spaces before a text's first token, which no token's SpacesAfter can hold. */
  static String indent(String data, UdpipeOption input) {
    if (!input.name().equals(TOKENIZER) || input.has(NORMALIZED)) {
      return "";
    }
    String text = data.replaceFirst("^\ufeff", "");
    return text.substring(0, (int) text.chars().takeWhile(Spacing::isSpace).count());
  }

  /** A tokenized sentence with the MISC that the tokenizer's options ask for. */
  static Sentence marked(Sentence sentence, UdpipeOption input, String indent) {
    boolean indented = !indent.isEmpty() && sentence.start(1) == indent.length();
    if (!input.has(RANGES) && !input.has(NORMALIZED) && !indented) {
      return sentence;
    }
    String[] column = sentence.column(Column.MISC);
    List<MultiwordToken> multiword = new ArrayList<>();
    for (MultiwordToken token : Tokens.of(sentence)) {
      String misc =
          input.has(NORMALIZED) ? Misc.without(token.misc(), "SpacesAfter") : token.misc();
      if (indented && token.first() == 1) {
        misc = Misc.with(misc, "SpacesBefore", Spacing.escape(indent, 0, indent.length()));
      }
      if (input.has(RANGES)) {
        String range = sentence.start(token.first()) + ":" + sentence.end(token.last());
        misc = Misc.with(misc, "TokenRange", range);
      }
      if (token.first() == token.last()) {
        column[token.first() - 1] = misc;
      } else {
        multiword.add(
            new MultiwordToken(token.first(), token.last(), token.form(), token.feats(), misc));
      }
    }
    return sentence.toBuilder().column(Column.MISC, column).multiwordTokens(multiword).build();
  }
}
