package dev.graft.format;

import dev.graft.text.Sentence;
import java.io.Closeable;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes sentences in a format. Any thread may {@link #render} a batch; one thread writes the
 * results in order and then commits.
 */
public final class SentenceWriter implements Closeable {
  /** Enough for most words' lines, so that the buffer seldom grows. */
  private static final int CHARACTERS_PER_WORD = 96;

  private final Format format;
  private final Output output;
  private final @Nullable Renderer renderer;
  private final SvgDocument drawing = new SvgDocument();
  private boolean started;

  /** Takes over the output: committing or closing this writer does the same to it. */
  public SentenceWriter(Format format, Output output) {
    this.format = format;
    this.output = output;
    renderer =
        switch (format) {
          case TEXT, LINES -> new TextRenderer(format == Format.TEXT);
          case JSONL -> JsonRenderer.create();
          case PRETTY -> new PrettyRenderer();
          case SVG -> null;
          default -> new ColumnRenderer(format);
        };
  }

  /** Sentences that are ready to be written. */
  public static final class Batch {
    private final byte[] bytes;

    /** An SVG file begins with its size, so its sentences are kept until the last has come. */
    private final List<Sentence> undrawn;

    private Batch(byte[] bytes, List<Sentence> undrawn) {
      this.bytes = bytes;
      this.undrawn = undrawn;
    }
  }

  public Format format() {
    return format;
  }

  /** Does the costly part of writing. Safe to call from several threads at once. */
  public Batch render(List<Sentence> sentences) {
    if (renderer == null) {
      return new Batch(new byte[0], List.copyOf(sentences));
    }
    int words = 0;
    for (Sentence sentence : sentences) {
      words += sentence.size();
    }
    StringBuilder text = new StringBuilder(Math.min(words, 1 << 16) * CHARACTERS_PER_WORD);
    for (Sentence sentence : sentences) {
      renderer.render(sentence, text);
    }
    return new Batch(text.toString().getBytes(StandardCharsets.UTF_8), List.of());
  }

  public void write(Batch batch) {
    drawing.add(batch.undrawn);
    if (batch.bytes.length > 0) {
      // Some formats put a blank line before a sentence, which the first one does without.
      int skipped = !started && batch.bytes[0] == '\n' ? 1 : 0;
      output.write(batch.bytes, skipped, batch.bytes.length - skipped);
      started = true;
    }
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
    if (format == Format.SVG) {
      drawing.write(output);
    }
    output.commit();
  }

  @Override
  public void close() {
    output.close();
  }
}
