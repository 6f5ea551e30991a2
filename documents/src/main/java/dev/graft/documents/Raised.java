package dev.graft.documents;

/**
 * Keeps raised digits raised in plain text, so that a note's mark does not become part of its word.
 */
final class Raised {
  private static final String DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

  private Raised() {}

  /** A superscript's text; one that has more than numbers, as in "1st", stays as it is. */
  static String of(String text) {
    if (!text.matches("[0-9,–\\- ]+")) {
      return text;
    }
    StringBuilder raised = new StringBuilder();
    text.chars()
        .forEach(c -> raised.append(Character.isDigit(c) ? DIGITS.charAt(c - '0') : (char) c));
    return raised.toString();
  }
}
