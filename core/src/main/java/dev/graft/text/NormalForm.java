package dev.graft.text;

import java.text.Normalizer;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The spelling in which models see a word, and the one in which CoNLL-U has it. */
public final class NormalForm {
  public static final char SOFT_HYPHEN = 0xad;

  /** In MISC: a token as the text has it, where FORM is in NFC or lacks a line-end hyphen. */
  public static final String WRITTEN = "Written";

  /** In MISC: the token belongs to a note's mark after the sentence's stop. */
  public static final String NOTE_MARK = "NoteMark";

  /** In MISC: a line ends after the token's hyphen, which is its own and so stays. */
  public static final String LINE_END = "LineEnd";

  private static final Pattern LINE_END_HYPHEN = Pattern.compile("([-‐\\u00ad])\\h*\\R\\h*");
  private static final Pattern ESCAPE = Pattern.compile("\\\\u([0-9A-F]{4})");

  private NormalForm() {}

  public static boolean isLigature(char c) {
    return c >= 0xfb00 && c <= 0xfb06;
  }

  /** Whether a text has nothing that any method here would change. */
  public static boolean isPlain(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c >= 0x300 || c == SOFT_HYPHEN || c == '\n' || c == '\r' || c == 0x85) {
        return false;
      }
    }
    return true;
  }

  /** A token's slice of text as FORM has it: in NFC, and joined where a line's end broke it. */
  public static String form(String written, String misc) {
    return isPlain(written)
        ? written
        : Normalizer.normalize(
            LINE_END_HYPHEN
                .matcher(written)
                .replaceAll(Misc.get(misc, LINE_END) == null ? "" : "$1"),
            Normalizer.Form.NFC);
  }

  /** A text in NFC, without ligatures and soft hyphens. */
  public static String letters(String text) {
    if (isPlain(text)) {
      return text;
    }
    StringBuilder plain = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (isLigature(c)) {
        plain.append(Normalizer.normalize(String.valueOf(c), Normalizer.Form.NFKC));
      } else if (c != SOFT_HYPHEN) {
        plain.append(c);
      }
    }
    return Normalizer.normalize(plain, Normalizer.Form.NFC);
  }

  /** A text with straight quotes and plain hyphens, character for character. */
  public static String signs(String text) {
    char[] chars = text.toCharArray();
    boolean changed = false;
    for (int i = 0; i < chars.length; i++) {
      char c = chars[i];
      // An en dash between spaces is a dash, which treebanks know.
      if (c >= 0x2bc
          && (c != '–'
              || (i > 0 && i + 1 < chars.length && chars[i - 1] > ' ' && chars[i + 1] > ' '))) {
        chars[i] = sign(c);
        changed |= chars[i] != c;
      }
    }
    return changed ? new String(chars) : text;
  }

  private static char sign(char c) {
    return switch (c) {
      case '‘', '’', '‚', '‛', 'ʼ' -> '\'';
      case '“', '”', '„', '‟' -> '"';
      case '‐', '‑', '‒', '–' -> '-';
      default -> c;
    };
  }

  /** The value of {@link #WRITTEN}, which is ASCII and has no space. */
  public static String escaped(String written) {
    StringBuilder value = new StringBuilder();
    for (int i = 0; i < written.length(); i++) {
      char c = written.charAt(i);
      if (c > ' ' && c < 0x7f && "\\|=".indexOf(c) < 0) {
        value.append(c);
      } else {
        value.append("\\u").append(HexFormat.of().withUpperCase().toHexDigits(c));
      }
    }
    return value.toString();
  }

  /** A token as the text has it, unless somebody has since changed its form. */
  public static String written(String form, String misc) {
    String value = Misc.get(misc, WRITTEN);
    if (value == null) {
      return form;
    }
    String written =
        ESCAPE
            .matcher(value)
            .replaceAll(
                code ->
                    Matcher.quoteReplacement(
                        String.valueOf((char) HexFormat.fromHexDigits(code.group(1)))));
    return form(written, misc).equals(form) ? written : form;
  }
}
