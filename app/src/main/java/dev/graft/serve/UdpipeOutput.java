package dev.graft.serve;

import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.text.Column;
import dev.graft.text.Misc;
import dev.graft.text.MultiwordToken;
import dev.graft.text.Sentence;
import dev.graft.text.Tokens;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One result in one of UDPipe's output formats. */
final class UdpipeOutput {
  static final String PLAINTEXT = "plaintext";
  private static final String PARAGRAPHS = "paragraphs";

  static final Map<String, List<String>> FORMATS =
      Map.ofEntries(
          Map.entry("conllu", List.of("v2")),
          Map.entry("horizontal", List.of(PARAGRAPHS)),
          Map.entry("vertical", List.of(PARAGRAPHS)),
          Map.entry(PLAINTEXT, List.of(UdpipeInput.NORMALIZED)));

  private static final Pattern ESCAPE = Pattern.compile("\\\\(u\\p{XDigit}{4}|[strnp\\\\])");

  private final UdpipeOption format;
  private final StringBuilder out = new StringBuilder();

  /** Whether the text ends in a space that no SpacesAfter asked for. */
  private boolean impliedSpace;

  UdpipeOutput(UdpipeOption format) {
    this.format = format;
  }

  void add(List<Sentence> batch) {
    if (format.name().equals("conllu")) {
      out.append(Corpus.toString(batch, Format.CONLLU));
    } else {
      batch.forEach(this::add);
    }
  }

  private void add(Sentence sentence) {
    boolean newParagraph =
        !out.isEmpty()
            && sentence.comments().stream()
                .anyMatch(line -> line.startsWith("# newpar") || line.startsWith("# newdoc"));
    if (newParagraph && (format.has(PARAGRAPHS) || format.has(UdpipeInput.NORMALIZED))) {
      out.append('\n');
    }
    if (format.name().equals("vertical")) {
      out.append(String.join("\n", sentence.column(Column.FORM))).append("\n\n");
    } else if (format.name().equals("horizontal")) {
      for (int id = 1; id <= sentence.size(); id++) {
        out.append(sentence.form(id).replace(' ', '\u00a0'));
        out.append(id < sentence.size() ? ' ' : '\n');
      }
    } else if (format.has(UdpipeInput.NORMALIZED)) {
      out.append(sentence.toBuilder().dropComment("text").build().text()).append('\n');
    } else {
      if (newParagraph && impliedSpace) {
        // Graft's tokenizer records the gap between paragraphs by "# newpar" alone.
        out.replace(out.length() - 1, out.length(), "\n\n");
      }
      Tokens.of(sentence).forEach(this::addSpaced);
    }
  }

  private void addSpaced(MultiwordToken token) {
    String after = Misc.get(token.misc(), "SpacesAfter");
    impliedSpace = after == null && Misc.spaceAfter(token.misc());
    out.append(unescaped(Misc.get(token.misc(), "SpacesBefore"), ""))
        .append(unescaped(Misc.get(token.misc(), "SpacesInToken"), token.form()))
        .append(unescaped(after, impliedSpace ? " " : ""));
  }

  private static String unescaped(@Nullable String value, String otherwise) {
    if (value == null) {
      return otherwise;
    }
    return ESCAPE
        .matcher(value)
        .replaceAll(
            match -> {
              String code = match.group(1);
              char c =
                  code.length() > 1
                      ? (char) HexFormat.fromHexDigits(code.substring(1))
                      : " \t\r\n|\\".charAt("strnp\\".indexOf(code));
              return Matcher.quoteReplacement(String.valueOf(c));
            });
  }

  String result() {
    return out.toString();
  }
}
