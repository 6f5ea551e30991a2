package dev.graft.tokenize;

import dev.graft.learn.Hashing;
import dev.graft.text.Spacing;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What any language writes alike: addresses, the marks of notes, and those of a list's items. */
final class Signs {
  /** An e-mail address, or a web address without a scheme. */
  static final Pattern ADDRESS =
      Pattern.compile(
          "[\\w.+%-]{1,64}@[\\w-]+(\\.[\\w-]+){1,8}"
              + "|([a-z0-9-]{1,63}\\.){1,8}((com|org|net|edu|gov|int|info|io|eu)(\\.[a-z]{2})?\\b(?![@-])|(?<=[a-z]{2}\\.)[a-z]{2}(?=/\\w))"
              + "(/[^\\s<>\"()\\[\\]]*(?<![.,;:!?'*]))?");

  private static final String LABEL = "(?:\\d{1,3}|[a-zA-Z]|([a-z])\\1|[ivx]{2,5}|[IVX]{2,5})";

  /** The number or letter of an item. */
  static final Pattern MARKER =
      Pattern.compile(
          LABEL + "[.)]|\\(" + LABEL.replace("\\1", "\\2") + "\\)|\\d{1,3}(\\.\\d{1,3}){1,5}\\.?");

  /** One that is plain enough to stand inside a sentence, as in "shall (a) pay". */
  static final Pattern INNER_MARKER = Pattern.compile("\\(([a-z]|[ivx]{2,5})\\)");

  /** The most tokens in a note's mark that has a space. */
  static final int NOTE_TOKENS = 6;

  static final String BULLETS = "*•◦▪‣·●○■-–+";

  private static final Pattern NOTE =
      Pattern.compile(
          "(\\[(\\p{L}{1,12} )?[\\p{L}\\d*†,–-]{1,12}]){1,9}|[⁰¹²³⁴-⁹]{1,3}([,–-][⁰¹²³⁴-⁹]{1,3}){0,9}|[†‡]|(?<bare>\\d{1,3}([,–-]\\d{1,3}){0,9})");

  private Signs() {}

  static boolean isRaised(int c) {
    return c == '¹' || c == '²' || c == '³' || c == '⁰' || (c >= '⁴' && c <= '⁹');
  }

  static boolean isCloser(int c) {
    return c == '"' || c == '\'' || c == ')' || c == '»';
  }

  /** The end of a note's mark that starts here, straight after a sentence's stop; or 0. */
  static int noteEnd(String text, int start, WordKnowledge vocabulary) {
    char first = text.charAt(start);
    if (first != '['
        && first != '†'
        && first != '‡'
        && !isRaised(first)
        && !Character.isDigit(first)) {
      return 0;
    }
    int stop = start - 1;
    while (stop > 0 && isCloser(text.charAt(stop))) {
      stop--;
    }
    if (stop < 1
        || ".!?".indexOf(text.charAt(stop)) < 0
        || (Character.isDigit(first)
            && stop == start - 1
            && Character.isDigit(text.charAt(stop - 1)))) {
      return 0;
    }
    Matcher mark = NOTE.matcher(text).region(start, text.length());
    if (!mark.lookingAt()
        || (mark.end() < text.length() && !Spacing.isSpace(text.charAt(mark.end())))) {
      return 0;
    }
    return mark.group("bare") == null || stop < start - 1 || endsWord(text, stop, vocabulary)
        ? mark.end()
        : 0;
  }

  /** Tells "pressure.12" from "No.12", "art.12" and "v.2". */
  private static boolean endsWord(String text, int stop, WordKnowledge vocabulary) {
    int start = stop;
    while (start > 0 && Character.isLetter(text.charAt(start - 1))) {
      start--;
    }
    long word = Hashing.folded(text, start, stop);
    boolean spaced = start == 0 || text.charAt(start - 1) != '.';
    return start == stop
        ? ")]%".indexOf(text.charAt(stop - 1)) >= 0
        : spaced
            && !vocabulary.isAbbreviation(word)
            && (stop - start > 4 || (stop - start > 3 && vocabulary.isCommon(word)));
  }
}
