package dev.graft.format;

import dev.graft.text.Sentence;
import java.io.Closeable;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * Writes sentences in a format. Any thread may {@link #render} a batch; one thread writes the
 * results in order and then commits.
 */
public final class SentenceWriter implements Closeable {
  /** Enough for most words' lines, so that the buffer seldom grows. */
  private static final int CHARACTERS_PER_WORD = 96;

  private final Format format;
  private final Output output;
  private final Renderer renderer;

  /** Takes over the output: committing or closing this writer does the same to it. */
  public SentenceWriter(Format format, Output output) {
    this.format = format;
    this.output = output;
    renderer = new ColumnRenderer(format);
  }

  /** Sentences that are ready to be written. */
  public static final class Batch {
    private final byte[] bytes;

    private Batch(byte[] bytes) {
      this.bytes = bytes;
    }
  }

  public Format format() {
    return format;
  }

  /** Does the costly part of writing. Safe to call from several threads at once. */
  public Batch render(List<Sentence> sentences) {
    int words = 0;
    for (Sentence sentence : sentences) {
      words += sentence.size();
    }
    StringBuilder text = new StringBuilder(Math.min(words, 1 << 16) * CHARACTERS_PER_WORD);
    for (Sentence sentence : sentences) {
      renderer.render(sentence, text);
    }
    return new Batch(text.toString().getBytes(StandardCharsets.UTF_8));
  }

  public void write(Batch batch) {
    output.write(batch.bytes);
  }

  public void write(Sentence sentence) {
    write(render(List.of(sentence)));
  }

  /** See {@link Output#flush()}. */
  public void flush() {
    output.flush();
  }

  /** See {@link Output#commit()}. */
  public void commit() {
    output.commit();
  }

  @Override
  public void close() {
    output.close();
  }
}
