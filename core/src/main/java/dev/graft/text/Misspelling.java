package dev.graft.text;

import org.jspecify.annotations.Nullable;

/**
 * The first token that differs from its sentence's {@code # text}.
 *
 * @param id its first word
 * @param written what the text has in its place, up to the next space
 */
public record Misspelling(int id, String form, String written) {
  /** Null if the tokens spell the text, or if there is none. */
  public static @Nullable Misspelling of(Sentence sentence) {
    String text = sentence.comment("text");
    if (text == null || text.isEmpty()) {
      return null;
    }
    MultiwordToken last = null;
    int start = 0;
    int end = 0;
    for (MultiwordToken token : Tokens.of(sentence)) {
      int next = text.startsWith(token.form(), end) ? end : skip(text, end, true);
      if (!text.startsWith(token.form(), next)) {
        // The text's "1.50" starts with the token "1.5", but it is that token which is wrong.
        boolean cut = last != null && next == end && end < text.length() && isCut(last, text, end);
        return last != null && cut ? at(last, text, start) : at(token, text, next);
      }
      last = token;
      start = next;
      end = next + token.form().length();
    }
    return last == null || skip(text, end, true) == text.length() ? null : rest(last, text, start);
  }

  private static boolean isCut(MultiwordToken token, String text, int end) {
    return Misc.spaceAfter(token.misc())
        || (Character.isDigit(text.charAt(end - 1)) && Character.isDigit(text.charAt(end)));
  }

  private static Misspelling at(MultiwordToken token, String text, int start) {
    return new Misspelling(
        token.first(), token.form(), text.substring(start, skip(text, start, false)));
  }

  private static Misspelling rest(MultiwordToken token, String text, int start) {
    return new Misspelling(token.first(), token.form(), text.substring(start));
  }

  /** The end of a run of blanks, or of other characters. */
  private static int skip(String text, int from, boolean blanks) {
    int at = from;
    while (at < text.length() && Spacing.isBlank(text.charAt(at)) == blanks) {
      at++;
    }
    return at;
  }

  @Override
  public String toString() {
    return "FORM is "
        + Printable.quote(form)
        + " where '# text' has "
        + (written.isEmpty() ? "ended" : Printable.quote(written));
  }
}
