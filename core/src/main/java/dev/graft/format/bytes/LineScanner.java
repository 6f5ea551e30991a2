package dev.graft.format.bytes;

import dev.graft.error.DataException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Finds lines of UTF-8 in place, without making strings of them, and refuses endless ones. */
public final class LineScanner {
  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xef, (byte) 0xbb, (byte) 0xbf};
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  /** Ctrl-Z, with which DOS ends a file. */
  private static final byte END_OF_FILE = 0x1a;

  private final ByteSource source;
  private final InputStream in;
  private final CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
  private final CharBuffer decoded = CharBuffer.allocate(1 << 10);

  /** A line feed follows the bytes that were read, and room for a whole long follows that. */
  private byte[] bytes = new byte[1 << 16];

  private ByteBuffer buffer = wrap(bytes);
  private int limit;
  private int position;
  private boolean ended;
  private boolean afterReturn;
  private boolean ascii;
  private boolean quote;
  private int trailingTabs;
  private int start;
  private int end;
  private long number;

  public LineScanner(ByteSource source) {
    this.source = source;
    in = source.utf8();
    buffer.put(0, (byte) '\n');
  }

  private static ByteBuffer wrap(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** The index of the first of eight bytes that has this value, or 8. */
  public static int indexIn(long bytes, char value) {
    long differences = bytes ^ (ONES * value);
    return Long.numberOfTrailingZeros((differences - ONES) & ~differences & HIGH_BITS) >>> 3;
  }

  /** Moves to the next line, ended by LF, CRLF or CR; false if there is none. */
  public boolean next() {
    if (afterReturn && (position < limit || fill()) && buffer.get(position) == '\n') {
      position++;
    }
    number++;
    ascii = true;
    quote = false;
    int stop = lineEnd(position);
    while (stop == limit && !ended) {
      int scanned = stop - position;
      fill();
      stop = lineEnd(position + scanned);
    }
    if (position == limit) {
      return false;
    }
    start = position;
    end = stop;
    afterReturn = bytes[stop] == '\r';
    position = Math.min(stop + 1, limit);
    if (!ascii) {
      checkEncoding();
    }
    if (length() > 0 && bytes[end - 1] == END_OF_FILE && (stop == limit || length() == 1)) {
      end--;
    }
    trim();
    return true;
  }

  private void trim() {
    trailingTabs = 0;
    while (end > start && (bytes[end - 1] == ' ' || bytes[end - 1] == '\t')) {
      trailingTabs += bytes[--end] == '\t' ? 1 : 0;
    }
    while (start < end && bytes[start] == ' ') {
      start++;
    }
  }

  /** Puts a text that is no longer in the current line's place. */
  public void shorten(String text) {
    byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
    // The stand-in for a bad byte, which has been reported, is longer than that byte.
    end = start + Math.min(encoded.length, length());
    System.arraycopy(encoded, 0, bytes, start, length());
    trim();
  }

  /** False only if the line has no quotation mark. */
  public boolean mayHaveQuote() {
    return quote;
  }

  /** How many of the blanks that were cut from the line's end were tabs. */
  public int trailingTabs() {
    return trailingTabs;
  }

  /** Moves to the next line that is not blank; false if there is none. */
  public boolean nextNonBlank() {
    while (next()) {
      if (length() > 0) {
        return true;
      }
    }
    return false;
  }

  private int lineEnd(int from) {
    long seen = 0;
    int at = from;
    int step;
    do {
      long eight = buffer.getLong(at);
      seen |= eight;
      quote |= indexIn(eight, '"') < Long.BYTES;
      step = Math.min(indexIn(eight, '\n'), indexIn(eight, '\r'));
      at += step;
    } while (step == Long.BYTES);
    ascii &= (seen & HIGH_BITS) == 0;
    return at;
  }

  private void checkEncoding() {
    ByteBuffer line = ByteBuffer.wrap(bytes, start, length());
    CoderResult result;
    do {
      result = decoder.decode(line, decoded.clear(), true);
    } while (result.isOverflow());
    if (result.isError()) {
      source.faults().report(error(StrictReader.undecodable(line.get(), decoder.charset())));
    }
    // On any line, since files that were joined with cat keep their marks.
    int markEnd = Math.min(end, start + BYTE_ORDER_MARK.length);
    if (Arrays.equals(bytes, start, markEnd, BYTE_ORDER_MARK, 0, BYTE_ORDER_MARK.length)) {
      start = markEnd;
    }
  }

  /** Reads on, keeping the bytes from {@link #position}; false at the end. */
  private boolean fill() {
    if (limit - position > ByteSource.MAX_BYTES) {
      throw error("the line is longer than " + ByteSource.MAX_BYTES + " bytes; split it");
    }
    if (position > 0) {
      System.arraycopy(bytes, position, bytes, 0, limit - position);
      limit -= position;
      position = 0;
    } else if (limit + Long.BYTES == bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * bytes.length);
      buffer = wrap(bytes);
    }
    try {
      int count = in.read(bytes, limit, bytes.length - Long.BYTES - limit);
      ended = count < 0;
      limit += Math.max(count, 0);
      buffer.put(limit, (byte) '\n');
      return !ended;
    } catch (IOException e) {
      throw source.failure(e);
    }
  }

  /** Holds the line, less the blanks around it, from {@link #start()} until {@link #next()}. */
  public byte[] bytes() {
    return bytes;
  }

  /** The eight bytes from any index up to the line's end, the first in the lowest place. */
  public long eightBytes(int index) {
    return buffer.getLong(index);
  }

  public int start() {
    return start;
  }

  public int length() {
    return end - start;
  }

  public String text() {
    return new String(bytes, start, length(), StandardCharsets.UTF_8);
  }

  public long number() {
    return number;
  }

  public DataException error(String cause) {
    return new DataException(source.name(), number, cause);
  }
}
