package dev.graft.documents;

import java.util.regex.Pattern;

/**
 * A line of a PDF page, or one cell's part of it. Lengths are in points, and y grows downwards.
 *
 * @param firstWord the width of its first word
 * @param size that of most of its letters
 * @param bold whether all of them are
 */
record Line(
    String text,
    int page,
    float pageHeight,
    float left,
    float right,
    float y,
    float firstWord,
    float size,
    boolean bold) {
  /** Word's bullets are private characters of the fonts Symbol and Wingdings. */
  static final String BULLET = "[•◦▪▫■□●○‣⁃∙·➢✓\\uf000-\\uf0ff]";

  /** A bullet or a number that may open an item. */
  static final String MARKER =
      "(?:"
          + BULLET
          + "|[-–*o]|\\(?(?:\\d{1,3}(?:\\.\\d+)*|[a-zA-Z]|[ivxIVX]+)[.)]|\\d+(?:\\.\\d+)+)";

  private static final Pattern FINISHED = Pattern.compile("[.!?:;][\"”’)\\]⁰¹²³⁴-⁹]*$");

  /** Whether it ends as a sentence or a clause does. */
  boolean isFinished() {
    return FINISHED.matcher(text).find();
  }

  boolean hasSizeOf(Line other) {
    return Math.abs(size - other.size) < 0.06 * size;
  }
}
