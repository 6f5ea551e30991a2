package dev.graft.format;

import dev.graft.error.DataException;
import dev.graft.text.Origin;
import dev.graft.text.Sentence;
import java.util.Arrays;

/** The cells of one sentence's word lines. Rows and columns count from 0. It is reused. */
final class Table {
  private final String file;
  private final StringPool pool = new StringPool();
  private String[] cells = new String[1024];

  /** Where each row starts in {@link #cells}; after the last row comes the pending line. */
  private int[] starts = new int[128];

  private int[] lines = new int[128];
  private int rows;
  private int pendingEnd;
  private long firstLine;

  Table(String file) {
    this.file = file;
  }

  void reset(long firstLine) {
    this.firstLine = firstLine;
    rows = 0;
  }

  /** Splits a line at its tabs, into a row that is pending until {@link #accept} is called. */
  void split(char[] text, int start, int end) {
    int count = starts[rows];
    int from = start;
    while (from <= end) {
      int to = from;
      int hash = 0;
      while (to < end && text[to] != '\t') {
        hash = 31 * hash + text[to++];
      }
      if (count == cells.length) {
        cells = Arrays.copyOf(cells, 2 * count);
      }
      String cell = pool.get(text, from, to, hash);
      boolean padded = to > from && (text[from] == ' ' || text[to - 1] == ' ');
      cells[count++] = padded ? cell.trim() : cell;
      from = to + 1;
    }
    pendingEnd = count;
  }

  int pendingWidth() {
    return pendingEnd - starts[rows];
  }

  String pending(int column) {
    return column < pendingWidth() ? cells[starts[rows] + column] : Sentence.BLANK;
  }

  void accept(long line) {
    if (rows + 1 == starts.length) {
      starts = Arrays.copyOf(starts, 2 * starts.length);
      lines = Arrays.copyOf(lines, starts.length);
    }
    lines[rows++] = (int) (line - firstLine);
    starts[rows] = pendingEnd;
  }

  int rows() {
    return rows;
  }

  int width(int row) {
    return starts[row + 1] - starts[row];
  }

  /** A cell; blank past the end of its line. */
  String get(int row, int column) {
    return column < width(row) ? cells[starts[row] + column] : Sentence.BLANK;
  }

  boolean isBlank(int column) {
    for (int row = 0; row < rows; row++) {
      if (!get(row, column).equals(Sentence.BLANK)) {
        return false;
      }
    }
    return true;
  }

  String[] column(int column) {
    String[] values = new String[rows];
    for (int row = 0; row < rows; row++) {
      values[row] = get(row, column);
    }
    return values;
  }

  Origin origin(Format format) {
    return new Origin(file, format.toString(), firstLine, Arrays.copyOf(lines, rows));
  }

  DataException error(int row, String cause) {
    return new DataException(file, firstLine + lines[row], cause);
  }
}
