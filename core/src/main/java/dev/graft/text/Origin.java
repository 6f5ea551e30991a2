package dev.graft.text;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a sentence was read.
 *
 * @param format the name of the file's format, or "" if it has none
 * @param line the sentence's first line
 * @param wordLines each word's line, counted from {@code line}; empty if words have no own lines
 * @param otherColumns the names of a CoNLL-U Plus file's columns beyond CoNLL-U's
 * @param document the one that it belongs to, if that is known
 */
public record Origin(
    String file,
    String format,
    long line,
    int[] wordLines,
    List<String> otherColumns,
    @Nullable DocumentInfo document) {
  public Origin(String file, String format, long line, int[] wordLines, List<String> otherColumns) {
    this(file, format, line, wordLines, otherColumns, null);
  }

  public Origin(String file, long line) {
    this(file, "", line, new int[0], List.of());
  }

  public Origin in(@Nullable DocumentInfo other) {
    return new Origin(file, format, line, wordLines, otherColumns, other);
  }

  /** The line of a word; of the sentence, for any other id. */
  public long line(int id) {
    return id >= 1 && id <= wordLines.length ? line + wordLines[id - 1] : line;
  }
}
