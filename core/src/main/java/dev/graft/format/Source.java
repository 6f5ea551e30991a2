package dev.graft.format;

import dev.graft.error.GraftException;
import dev.graft.format.bytes.StrictReader;
import dev.graft.format.columns.ColumnReader;
import dev.graft.format.json.JsonReader;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/** An open {@link Input}, whose format is known. Read it as characters or as sentences. */
public final class Source implements Closeable {
  private static final int HEAD_LENGTH = 1 << 15;
  private static final int MARK_LENGTH = 3;

  private final String name;
  private final InputStream bytes;
  private final Charset charset;
  private final Format format;
  private @Nullable Reader reader;

  Source(String name, InputStream plain, Charset declared, @Nullable Format given)
      throws IOException {
    this.name = name;
    byte[] head = plain.readNBytes(given == null ? HEAD_LENGTH : MARK_LENGTH);
    boolean whole = head.length < (given == null ? HEAD_LENGTH : MARK_LENGTH);
    String start =
        new String(head, 0, Math.min(head.length, MARK_LENGTH), StandardCharsets.ISO_8859_1);
    if (start.startsWith("\u00fe\u00ff") || start.startsWith("\u00ff\u00fe")) {
      charset = StandardCharsets.UTF_16;
    } else {
      charset = start.equals("\u00ef\u00bb\u00bf") ? StandardCharsets.UTF_8 : declared;
    }
    format = given != null ? given : FormatDetector.detect(name, new String(head, charset), whole);
    InputStream again = new ByteArrayInputStream(head);
    if (whole) {
      // Asking a terminal for more would wait for a second end of input.
      plain.close();
    }
    bytes = whole ? again : new SequenceInputStream(again, plain);
  }

  public String name() {
    return name;
  }

  public Format format() {
    return format;
  }

  /**
   * The text without its byte order mark, and otherwise untouched. Bytes that do not decode raise a
   * {@link dev.graft.error.DataException} with their line.
   */
  public Reader reader() {
    if (reader == null) {
      reader = new StrictReader(name, bytes, charset);
    }
    return reader;
  }

  /** The text as UTF-8, which the caller has to check. */
  public InputStream utf8() {
    try {
      return charset.equals(StandardCharsets.UTF_8) ? bytes : Transcoder.utf8(reader());
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** A class of its own, so that its library is loaded only when it is needed. */
  private static final class Transcoder {
    static InputStream utf8(Reader text) throws IOException {
      return ReaderInputStream.builder().setReader(text).setCharset(StandardCharsets.UTF_8).get();
    }
  }

  /** What to throw when {@link #reader()} fails. */
  public GraftException failure(IOException e) {
    return Failures.cannot("read", name, e);
  }

  /** The sentences of a tokenized format. Closing them closes this source. */
  public SentenceReader sentences() {
    if (format.isRawText()) {
      close();
      throw new GraftException(
          name
              + ": this is raw text, but tokenized sentences are needed. Run graft annotate on it"
              + " first, or name its format with --from");
    }
    return format == Format.JSONL ? JsonReader.of(this) : new ColumnReader(this);
  }

  @Override
  public void close() {
    try {
      bytes.close();
    } catch (IOException e) {
      throw failure(e);
    }
  }
}
