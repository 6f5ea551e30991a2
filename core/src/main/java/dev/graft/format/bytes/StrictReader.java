package dev.graft.format.bytes;

import dev.graft.error.DataException;
import dev.graft.text.Faults;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/** Decodes bytes as InputStreamReader does, but can name the line of those that it refuses. */
public final class StrictReader extends Reader {
  private static final int BUFFER = 1 << 14;
  private static final char BYTE_ORDER_MARK = 0xfeff;

  private final String name;
  private final InputStream in;
  private final Faults faults;
  private final CharsetDecoder decoder;
  private final ByteBuffer bytes = ByteBuffer.allocate(BUFFER).flip();
  private final CharBuffer chars = CharBuffer.allocate(BUFFER).flip();
  private boolean started;
  private boolean ended;
  private long line = 1;
  private long lastBadLine;
  private char previous;

  public StrictReader(String name, InputStream in, Charset charset, Faults faults) {
    this.faults = faults;
    this.name = name;
    this.in = in;
    decoder = charset.newDecoder();
  }

  @Override
  public int read(char[] target, int offset, int length) throws IOException {
    while (length > 0 && !chars.hasRemaining()) {
      if (!decode()) {
        return -1;
      }
      if (!started && chars.get(0) == BYTE_ORDER_MARK) {
        chars.get();
      }
      started = true;
    }
    int count = Math.min(length, chars.remaining());
    chars.get(target, offset, count);
    return count;
  }

  /** Refills the characters; false at the end. What precedes a bad byte is delivered first. */
  private boolean decode() throws IOException {
    chars.clear();
    CoderResult result = decoder.decode(bytes, chars, ended);
    while (chars.position() == 0 && result.isUnderflow() && !ended) {
      readBytes();
      result = decoder.decode(bytes, chars, ended);
    }
    if (chars.position() == 0 && result.isError()) {
      if (line != lastBadLine) {
        lastBadLine = line;
        String cause = undecodable(bytes.get(bytes.position()), decoder.charset());
        faults.report(new DataException(name, line, cause));
      }
      bytes.position(bytes.position() + result.length());
      chars.put('?');
    }
    countLines(chars.array(), chars.flip().limit());
    return chars.hasRemaining();
  }

  private void countLines(char[] text, int length) {
    for (int i = 0; i < length; i++) {
      line += text[i] == '\r' || (text[i] == '\n' && previous != '\r') ? 1 : 0;
      previous = text[i];
    }
  }

  private void readBytes() throws IOException {
    bytes.compact();
    int count = in.read(bytes.array(), bytes.position(), bytes.remaining());
    ended = count < 0;
    bytes.position(bytes.position() + Math.max(count, 0)).flip();
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  static String undecodable(byte first, Charset charset) {
    return String.format(
        "byte 0x%02X is not valid %s; save the file as UTF-8, or name its encoding with --encoding, such as windows-1252",
        first, charset);
  }
}
