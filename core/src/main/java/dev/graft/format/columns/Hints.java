package dev.graft.format.columns;

import static dev.graft.text.Printable.quote;

import dev.graft.format.bytes.LineScanner;
import java.util.List;

/** The likely cause of a line that is refused, and what to do about it. */
final class Hints {
  private Hints() {}

  /** For a line with too many or too few columns. */
  static String forWidth(LineScanner lines, int width, Layout layout) {
    if (width > layout.minimumWidth()) {
      return "remove the extra cells, or name the file's format with --from";
    }
    String line = lines.text();
    int needed = layout.minimumWidth();
    for (String separator : List.of(";", ",")) {
      if (line.split(separator, needed).length == needed) {
        return "columns must be separated by tabs, not "
            + quote(separator)
            + ": save the table as tab-delimited text";
      }
    }
    if (Character.isDigit(line.charAt(0)) && line.split("\\h+", needed).length == needed) {
      return "columns must be separated by tabs, not spaces";
    }
    return width == 1
        ? "remove the line, or start it with # if it is a comment"
        : "add the missing cells, with _ for no value";
  }

  /** For an ID that is not the one expected after so many words. */
  static String forId(String id, int words, Layout layout) {
    if (id.equals("1")) {
      return "put a blank line between two sentences";
    }
    if (id.matches("\\d{1,4}") || (words == 0 && id.matches("([2-9]|\\d\\d)\\d*-\\d+"))) {
      return words == 0
          ? "number a sentence's words from 1, with no blank line among them"
          : "number the words in order, and correct the heads to match";
    }
    if (id.matches("\\d+[.,]0+")) {
      return "write ids as whole numbers";
    }
    if (id.matches("\\d+[-.]\\d+")) {
      return layout.isUniversal() ? "correct the id" : "if the file is CoNLL-U, use --from conllu";
    }
    if (id.matches("\\d+|\\d+[-/.,].+|\\p{L}+[- ]\\d+")) {
      return "if a range such as 1-2 became a date or a number, restore it, and "
          + Spreadsheet.AS_TEXT;
    }
    return "give the word's number, or remove the line if it is a header row";
  }
}
