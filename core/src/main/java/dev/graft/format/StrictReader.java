package dev.graft.format;

import dev.graft.error.DataException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import java.util.zip.ZipException;

/** Decodes bytes as InputStreamReader does, but can name the line of those that it refuses. */
final class StrictReader extends Reader {
  private static final int BUFFER = 1 << 14;

  private final String name;
  private final InputStream in;
  private final CharsetDecoder decoder;
  private final ByteBuffer bytes = ByteBuffer.allocate(BUFFER).flip();
  private final CharBuffer chars = CharBuffer.allocate(BUFFER).flip();
  private boolean ended;
  private long line = 1;

  StrictReader(String name, InputStream source, Charset charset) throws IOException {
    this.name = name;
    PushbackInputStream raw = new PushbackInputStream(source, 2);
    byte[] magic = raw.readNBytes(2);
    raw.unread(magic);
    boolean zipped = magic.length == 2 && magic[0] == 0x1f && magic[1] == (byte) 0x8b;
    try {
      in = zipped ? Gzip.reading(raw) : raw;
    } catch (EOFException | ZipException e) {
      throw damaged();
    }
    while (bytes.remaining() < 2 && !ended) {
      readBytes();
    }
    char mark = bytes.remaining() < 2 ? 0 : bytes.getChar(0);
    decoder = (mark == 0xfeff || mark == 0xfffe ? StandardCharsets.UTF_16 : charset).newDecoder();
    if (decode() && chars.get(0) == 0xfeff) {
      chars.get();
    }
  }

  @Override
  public int read(char[] target, int offset, int length) throws IOException {
    if (length > 0 && !chars.hasRemaining() && !decode()) {
      return -1;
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
    chars.flip();
    if (!chars.hasRemaining() && result.isError()) {
      throw new DataException(
          name,
          line,
          String.format(
              "byte 0x%02X is not valid %s; name the file's encoding with --encoding",
              bytes.get(bytes.position()), decoder.charset()));
    }
    line += lineFeeds(chars.array(), chars.limit());
    return chars.hasRemaining();
  }

  private static int lineFeeds(char[] text, int length) {
    int count = 0;
    for (int i = 0; i < length; i++) {
      count += text[i] == '\n' ? 1 : 0;
    }
    return count;
  }

  private void readBytes() throws IOException {
    bytes.compact();
    try {
      int count = in.read(bytes.array(), bytes.position(), bytes.remaining());
      ended = count < 0;
      bytes.position(bytes.position() + Math.max(count, 0)).flip();
    } catch (EOFException | ZipException e) {
      throw damaged();
    }
  }

  private DataException damaged() {
    return new DataException(name, line, "the gzip data is cut short or damaged");
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
