package dev.graft.format.bytes;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;

/** Writes nothing, and fails at the first bytes that differ from those of an existing file. */
public final class Comparison extends OutputStream {
  private final InputStream expected;
  private final RuntimeException failure;

  public Comparison(InputStream expected, RuntimeException failure) {
    this.expected = expected;
    this.failure = failure;
  }

  @Override
  public void write(int b) throws IOException {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    byte[] old = expected.readNBytes(length);
    if (!Arrays.equals(old, 0, old.length, bytes, offset, offset + length)) {
      throw failure;
    }
  }

  /** Fails if the file has more. */
  public void finish() throws IOException {
    if (expected.read() >= 0) {
      throw failure;
    }
  }

  @Override
  public void close() throws IOException {
    expected.close();
  }
}
