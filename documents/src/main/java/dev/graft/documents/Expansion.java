package dev.graft.documents;

import dev.graft.format.Prose;
import java.io.OutputStream;

/** Counts what a file's compressed parts expand to, before a library holds any of it in memory. */
final class Expansion extends OutputStream {
  private final Prose prose;
  private final long limit;
  private final String parts;
  private long size;

  /** Messages call what is counted {@code parts}. */
  Expansion(Prose prose, long limit, String parts) {
    this.prose = prose;
    this.limit = limit;
    this.parts = parts;
  }

  @Override
  public void write(int b) {
    write(new byte[1], 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    size += length;
    if (size > limit) {
      throw prose.failure("%s would expand to more than %d MB".formatted(parts, limit >> 20));
    }
  }
}
