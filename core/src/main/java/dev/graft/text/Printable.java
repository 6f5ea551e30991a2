package dev.graft.text;

/** Makes users' text safe to show: it must not steer a terminal or break an XML document. */
public final class Printable {
  private static final int CONTROL_PICTURES = 0x2400;
  private static final int QUOTED_LENGTH = 32;

  private Printable() {}

  /** The text, with a visible stand-in for each control character and non-character. */
  public static String of(String text) {
    StringBuilder shown = new StringBuilder(text.length());
    int i = 0;
    while (i < text.length()) {
      int c = text.codePointAt(i);
      i += Character.charCount(c);
      if (c < ' ') {
        shown.appendCodePoint(CONTROL_PICTURES + c);
      } else if (isUnsafe(c)) {
        shown.append(escape(c));
      } else {
        shown.appendCodePoint(c);
      }
    }
    return shown.toString();
  }

  private static boolean isUnsafe(int c) {
    // Line separators and direction overrides would rearrange the rest of a line.
    return Character.isISOControl(c)
        || (c >= 0x2028 && c <= 0x202e)
        || (c >= 0x2066 && c <= 0x2069)
        || (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE)
        || c == 0xfffe
        || c == 0xffff;
  }

  /** At most this many characters of the text, and an ellipsis if there were more. */
  public static String shortened(String text, int length) {
    boolean fits = text.codePointCount(0, text.length()) <= length;
    return of(fits ? text : text.substring(0, text.offsetByCodePoints(0, length)) + "...");
  }

  /** A value for a message: cut short, in quotes, and with what looks like a space spelt out. */
  public static String quote(String value) {
    StringBuilder shown = new StringBuilder("'");
    for (int c : shortened(value, QUOTED_LENGTH).codePoints().toArray()) {
      shown.append(c != ' ' && Spacing.isSpace(c) ? escape(c) : Character.toString(c));
    }
    return shown.append("'").toString();
  }

  private static String escape(int c) {
    return String.format("<U+%04X>", c);
  }

  /** Such as "1 word" or "2 words". */
  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
