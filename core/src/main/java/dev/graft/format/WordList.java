package dev.graft.format;

import dev.graft.error.DataException;
import dev.graft.format.bytes.LineScanner;
import dev.graft.format.columns.Spreadsheet;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A list of words that somebody typed or saved from a spreadsheet, with a few on each line. */
public final class WordList {
  public static final int MAX_WORDS = 1_000_000;

  /** Whatever may stand around a cell. */
  private static final Pattern SEPARATOR = Pattern.compile("[\\h,;\"]+");

  /** A line that is neither blank nor a comment. */
  public record Row(List<String> words, String file, long line) {
    public DataException error(String cause) {
      return new DataException(file, line, cause);
    }
  }

  private WordList() {}

  public static List<Row> read(Input input) {
    List<Row> rows = new ArrayList<>();
    int left = MAX_WORDS;
    try (Source source = input.withFormat(Format.LINES).decode()) {
      for (LineScanner lines = new LineScanner(source); lines.nextNonBlank(); ) {
        List<String> words =
            SEPARATOR
                .splitAsStream(lines.text())
                .filter(word -> !word.isEmpty())
                .limit(left + 1L)
                .toList();
        left -= words.size();
        if (left < 0) {
          throw lines.error("the list has more than " + MAX_WORDS + " words");
        }
        if (!words.isEmpty() && Spreadsheet.isError(words.get(0))) {
          throw lines.error(words.get(0) + " is the error of a formula; restore the word");
        }
        // Excel reads a first line "sep=;" as the name of the separator.
        if (!words.isEmpty() && !words.get(0).startsWith("#") && !words.equals(List.of("sep="))) {
          rows.add(new Row(words, source.name(), lines.number()));
        }
      }
    }
    return rows;
  }
}
