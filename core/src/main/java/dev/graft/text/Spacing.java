package dev.graft.text;

import java.util.HexFormat;

/** What lies between tokens: the characters that leave no mark on the page. */
public final class Spacing {
  private static final int ZERO_WIDTH_SPACE = 0x200b;
  private static final int BYTE_ORDER_MARK = 0xfeff;
  private static final int LINE_SEPARATOR = 0x2028;
  private static final int PARAGRAPH_SEPARATOR = 0x2029;

  private Spacing() {}

  /** Whether a character always ends a token: any space, even a no-break one, or a control. */
  public static boolean isSpace(int c) {
    return c <= ' '
        || (c >= 0x7f
            && (c <= 0xa0
                || c == ZERO_WIDTH_SPACE
                || c == BYTE_ORDER_MARK
                || Character.isSpaceChar(c)));
  }

  /**
   * Whether a character cannot start a token: a space, or an invisible one such as a soft hyphen or
   * a direction mark, which may stand inside a word.
   */
  public static boolean isBlank(int c) {
    return isSpace(c)
        || (c > 0xa0
            && Character.getType(c) == Character.FORMAT
            // The format characters of scripts, such as the Arabic and Kaithi number signs, are
            // visible.
            && (c < 0x600 || c > 0x8ff || c == 0x61c)
            && (c < 0x11080 || c > 0x110cf));
  }

  /** The number of line ends at a character, given the one before it: CRLF counts once. */
  public static int lineEnds(char before, char c) {
    return switch (c) {
      case '\n' -> before == '\r' ? 0 : 1;
      case '\r', 0x85, LINE_SEPARATOR -> 1;
      case PARAGRAPH_SEPARATOR -> 2;
      default -> 0;
    };
  }

  /**
   * A gap as the value of {@code SpacesAfter}. It does not depend on how an editor saved the file:
   * CRLF and CR are LF, and blanks at the end of a line are left out.
   */
  public static String escape(String text, int from, int to) {
    StringBuilder value = new StringBuilder();
    int kept = 0;
    for (int i = from; i < to; i++) {
      char c = text.charAt(i);
      if (c == ' ' || c == '\t') {
        value.append(c == ' ' ? "\\s" : "\\t");
        continue;
      }
      if (c == '\r' || c == '\n') {
        value.setLength(kept);
        value.append(i > from && lineEnds(text.charAt(i - 1), c) == 0 ? "" : "\\n");
      } else {
        value.append("\\u").append(HexFormat.of().withUpperCase().toHexDigits(c));
      }
      kept = value.length();
    }
    return value.toString();
  }
}
