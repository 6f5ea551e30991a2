package dev.graft.format;

import dev.graft.error.GraftException;
import java.io.Closeable;
import java.io.IOException;
import java.io.PushbackReader;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/** An open {@link Input}, whose format is known. Read it as characters or as sentences. */
public final class Source implements Closeable {
  private static final int HEAD_LENGTH = 1 << 15;

  private final String name;
  private final Reader reader;
  private final Format format;

  Source(String name, Reader reader, @Nullable Format format) throws IOException {
    this.name = name;
    if (format != null) {
      this.reader = reader;
      this.format = format;
      return;
    }
    char[] head = new char[HEAD_LENGTH];
    int length = 0;
    int count = 0;
    while (count >= 0 && length < head.length) {
      count = reader.read(head, length, head.length - length);
      length += Math.max(count, 0);
    }
    this.format = FormatDetector.detect(name, new String(head, 0, length), count < 0);
    PushbackReader rewound = new PushbackReader(reader, head.length);
    rewound.unread(head, 0, length);
    this.reader = rewound;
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
    return reader;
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
      reader.close();
    } catch (IOException e) {
      throw failure(e);
    }
  }
}
