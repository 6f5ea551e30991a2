package dev.graft.format;

import dev.graft.error.DataException;
import java.io.IOException;
import java.util.Arrays;

/** Finds lines in place, without making strings of them, and refuses endless ones. */
final class LineScanner {
  private static final char BYTE_ORDER_MARK = 0xfeff;

  private final Source source;
  private char[] buffer = new char[1 << 16];
  private int limit;
  private int position;
  private boolean afterReturn;
  private int start;
  private int end;
  private long number;

  LineScanner(Source source) {
    this.source = source;
  }

  /** Moves to the next line, ended by LF, CRLF or CR; false if there is none. */
  boolean next() {
    if (afterReturn && (position < limit || fill()) && buffer[position] == '\n') {
      position++;
    }
    number++;
    int stop = lineEnd(position);
    while (stop == limit) {
      int scanned = stop - position;
      if (scanned > SentenceReader.MAX_CHARACTERS) {
        throw error("the line is longer than " + SentenceReader.MAX_CHARACTERS + " characters");
      }
      if (!fill()) {
        if (scanned == 0) {
          return false;
        }
        stop = limit;
        break;
      }
      stop = lineEnd(position + scanned);
    }
    start = position;
    end = stop;
    afterReturn = stop < limit && buffer[stop] == '\r';
    position = Math.min(stop + 1, limit);
    while (end > start && (buffer[end - 1] == ' ' || buffer[end - 1] == '\t')) {
      end--;
    }
    // Files joined with cat keep their byte order marks.
    while (start < end && (buffer[start] == BYTE_ORDER_MARK || buffer[start] == ' ')) {
      start++;
    }
    return true;
  }

  /** Moves to the next line that is not blank; false if there is none. */
  boolean nextNonBlank() {
    while (next()) {
      if (length() > 0) {
        return true;
      }
    }
    return false;
  }

  private int lineEnd(int from) {
    char[] text = buffer;
    int stop = limit;
    for (int i = from; i < stop; i++) {
      if (text[i] == '\n' || text[i] == '\r') {
        return i;
      }
    }
    return stop;
  }

  private boolean fill() {
    if (position > 0) {
      System.arraycopy(buffer, position, buffer, 0, limit - position);
      limit -= position;
      position = 0;
    } else if (limit == buffer.length) {
      buffer = Arrays.copyOf(buffer, 2 * limit);
    }
    try {
      int count = source.reader().read(buffer, limit, buffer.length - limit);
      limit += Math.max(count, 0);
      return count >= 0;
    } catch (IOException e) {
      throw source.failure(e);
    }
  }

  /** Holds the line, less the blanks around it, from {@link #start()} until {@link #next()}. */
  char[] buffer() {
    return buffer;
  }

  int start() {
    return start;
  }

  int length() {
    return end - start;
  }

  long number() {
    return number;
  }

  DataException error(String cause) {
    return new DataException(source.name(), number, cause);
  }
}
