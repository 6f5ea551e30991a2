package dev.graft.format;

import dev.graft.error.DataException;
import dev.graft.format.bytes.ByteSource;
import java.io.Reader;
import org.apache.commons.io.input.ProxyReader;

/** Refuses an endless record before its parser has gathered all of it. */
final class BoundedRecords extends ProxyReader {
  private String file = "";
  private long line;
  private long length;

  BoundedRecords(Reader text) {
    super(text);
  }

  void startRecord(String name, long first) {
    file = name;
    line = first;
    length = 0;
  }

  @Override
  protected void afterRead(int count) {
    length += count;
    if (length > ByteSource.MAX_BYTES) {
      throw new DataException(
          file,
          line,
          "the record is longer than %d characters, or a quote in it is not closed; give so long a text as a file"
              .formatted(ByteSource.MAX_BYTES));
    }
  }
}
