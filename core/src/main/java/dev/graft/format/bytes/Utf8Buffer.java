package dev.graft.format.bytes;

import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Collects output. For a table's many short cells it is quicker than a StringBuilder. */
public final class Utf8Buffer {
  private byte[] bytes;
  private int length;

  public Utf8Buffer(int capacity) {
    bytes = new byte[capacity];
  }

  /** Adds some rows of a table, as lines with tabs between the cells. */
  public void addRows(String[][] columns, int from, int to) {
    for (int row = from; row < to; row++) {
      addRow(columns, row);
    }
  }

  private void addRow(String[][] columns, int row) {
    for (String[] column : columns) {
      addCell(column[row]);
    }
    bytes[length - 1] = '\n';
  }

  private void addCell(String text) {
    int count = text.length();
    reserve(count + 1);
    byte[] target = bytes;
    int at = length;
    int seen = 0;
    for (int i = 0; i < count; i++) {
      char c = text.charAt(i);
      seen |= c;
      target[at + i] = (byte) c;
    }
    if (seen < 0x80) {
      length += count;
    } else {
      add(text);
    }
    bytes[length++] = '\t';
  }

  public void addLine(String text) {
    add(text);
    bytes[length++] = '\n';
  }

  /** Adds a text, and leaves room for one more byte. */
  public void add(String text) {
    byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
    reserve(encoded.length + 1);
    System.arraycopy(encoded, 0, bytes, length, encoded.length);
    length += encoded.length;
  }

  /** A view for code that writes UTF-8 itself. */
  public OutputStream stream() {
    return new OutputStream() {
      @Override
      public void write(int b) {
        write(new byte[] {(byte) b}, 0, 1);
      }

      @Override
      public void write(byte[] more, int offset, int count) {
        reserve(count);
        System.arraycopy(more, offset, bytes, length, count);
        length += count;
      }
    };
  }

  private void reserve(int count) {
    if (length + count > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(length + count, 2 * bytes.length));
    }
  }

  /** The array that holds the first {@link #length()} bytes. */
  public byte[] array() {
    return bytes;
  }

  public int length() {
    return length;
  }
}
