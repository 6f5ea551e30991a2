package dev.graft.format.columns;

import dev.graft.error.DataException;
import dev.graft.format.bytes.ByteSource;
import dev.graft.format.bytes.LineScanner;
import dev.graft.text.Origin;
import dev.graft.text.Sentence;
import java.util.Arrays;
import java.util.List;

/** The cells of one sentence's word lines. Rows and columns count from 0. It is reused. */
final class Table {
  /** Every word may be a predicate, with a column of its own. */
  static final int MAX_COLUMNS = ByteSource.MAX_WORDS + 20;

  private final String file;
  private final StringPool pool = new StringPool();
  private String[] cells = new String[1024];

  /** Where each row starts in {@link #cells}; after the last row comes the pending line. */
  private int[] starts = new int[128];

  private int[] lines = new int[128];
  private int rows;
  private int pendingEnd;
  private int emptyColumn;
  private boolean hasHash;
  private int values;
  private long firstLine;

  Table(String file) {
    this.file = file;
  }

  void reset(long firstLine) {
    this.firstLine = firstLine;
    rows = 0;
    values = 0;
  }

  /**
   * Splits a line at its tabs, into a row that is pending until {@link #accept} is called. It stops
   * one past {@link #MAX_COLUMNS}.
   */
  void split(LineScanner line) {
    int end = line.start() + line.length();
    int count = starts[rows];
    int from = line.start();
    emptyColumn = -1;
    hasHash = false;
    int stop = count + MAX_COLUMNS;
    while (from <= end && count <= stop) {
      int to = from;
      long hash = 0;
      int step;
      do {
        long bytes = line.eightBytes(to);
        step = Math.min(LineScanner.indexIn(bytes, '\t'), end - to);
        long mask = step == Long.BYTES ? -1 : (1L << (Byte.SIZE * step)) - 1;
        hash = hash * StringPool.MULTIPLIER + (bytes & mask);
        to += step;
      } while (step == Long.BYTES);
      if (count == cells.length) {
        cells = Arrays.copyOf(cells, 2 * count);
      }
      String cell = Sentence.BLANK;
      if (hash != '_' || to != from + 1) {
        cell = pool.get(line.bytes(), from, to, hash);
        hasHash |= line.bytes()[from] == '#';
        values++;
      }
      if (cell == null) {
        emptyColumn = count - starts[rows];
      }
      cells[count++] = cell == null ? "" : cell;
      from = to + 1;
    }
    pendingEnd = count;
  }

  /** A column of the pending row that has nothing in it, or -1. */
  int emptyColumn() {
    return emptyColumn;
  }

  /** Whether a cell of the pending row starts with #. */
  boolean hasHash() {
    return hasHash;
  }

  /** The cells other than blanks that were split since the reset. */
  int values() {
    return values;
  }

  int pendingWidth() {
    return pendingEnd - starts[rows];
  }

  String pending(int column) {
    return column < pendingWidth() ? cells[starts[rows] + column] : Sentence.BLANK;
  }

  /** Makes the pending row one of these of its columns; -1 stands for a blank. */
  void rearrange(int[] order) {
    String[] row = new String[order.length];
    Arrays.setAll(row, i -> order[i] < 0 ? Sentence.BLANK : pending(order[i]));
    pendingEnd = starts[rows] + row.length;
    if (pendingEnd >= cells.length) {
      cells = Arrays.copyOf(cells, 2 * pendingEnd);
    }
    System.arraycopy(row, 0, cells, starts[rows], row.length);
  }

  void accept(long line) {
    if (rows + 1 == starts.length) {
      starts = Arrays.copyOf(starts, 2 * starts.length);
      lines = Arrays.copyOf(lines, starts.length);
    }
    lines[rows++] = (int) (line - firstLine);
    starts[rows] = pendingEnd;
  }

  /** Accepts a row of no cells in place of a bad line. */
  void acceptUnknown(long line) {
    pendingEnd = starts[rows];
    accept(line);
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

  /** Replaces a cell that the row has. */
  void set(int row, int column, String value) {
    cells[starts[row] + column] = value;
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

  Origin origin(Dialect dialect, List<String> otherColumns) {
    return new Origin(
        file, dialect.toString(), firstLine, Arrays.copyOf(lines, rows), otherColumns);
  }

  DataException error(int row, String cause) {
    return new DataException(file, firstLine + lines[row], cause);
  }
}
