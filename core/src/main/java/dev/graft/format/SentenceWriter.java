package dev.graft.format;

import dev.graft.error.UsageException;
import dev.graft.format.bytes.Renderer;
import dev.graft.format.bytes.Utf8Buffer;
import dev.graft.format.columns.ColumnRenderer;
import dev.graft.format.columns.ConlluPlus;
import dev.graft.format.json.JsonRenderer;
import dev.graft.format.picture.PrettyRenderer;
import dev.graft.format.picture.SvgDocument;
import dev.graft.text.Sentence;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes sentences in a format. Any thread may {@link #render} a batch; one thread writes the
 * results in order and then commits.
 */
public final class SentenceWriter implements Closeable {
  /** Enough for most words' lines, so that the buffer seldom grows. */
  private static final int BYTES_PER_WORD = 96;

  private static final int JSON_BYTES_PER_WORD = 256;

  /**
   * The most words times predicates: each predicate has a column, or a row, or spans of its own.
   */
  static final long MAX_CELLS = 7_000_000;

  private final Format format;
  private final Output output;
  private final @Nullable Renderer renderer;
  private final SvgDocument drawing = new SvgDocument();
  private boolean started;
  private @Nullable String declaration;

  /** Takes over the output: committing or closing this writer does the same to it. */
  public SentenceWriter(Format format, Output output) {
    this.format = format;
    this.output = output;
    renderer =
        switch (format) {
          case TEXT, LINES, TOKENS -> new TextRenderer(format);
          case JSONL -> JsonRenderer.create();
          case PRETTY -> new PrettyRenderer();
          case SVG -> null;
          case SPANS, BRAT ->
              throw new UsageException(format + " is for input only; conllu keeps spans too");
          default -> new ColumnRenderer(format.dialect());
        };
  }

  /** Sentences that are ready to be written. */
  public static final class Batch {
    private final Utf8Buffer text;

    private final List<Sentence> sentences;

    private Batch(Utf8Buffer text, List<Sentence> sentences) {
      this.text = text;
      this.sentences = sentences;
    }
  }

  public Format format() {
    return format;
  }

  /** Does the costly part of writing. Safe to call from several threads at once. */
  public Batch render(List<Sentence> sentences) {
    int words = 0;
    for (Sentence sentence : sentences) {
      checkSize(sentence);
      words += sentence.size();
    }
    if (renderer == null) {
      return new Batch(new Utf8Buffer(0), sentences);
    }
    Utf8Buffer text =
        new Utf8Buffer(
            Math.min(words, 1 << 16)
                * (format == Format.JSONL ? JSON_BYTES_PER_WORD : BYTES_PER_WORD));
    for (Sentence sentence : sentences) {
      renderer.render(sentence, text);
    }
    return new Batch(text, sentences);
  }

  private static void checkSize(Sentence sentence) {
    int predicates = sentence.propositions().size();
    if ((long) sentence.size() * predicates > MAX_CELLS) {
      throw sentence.error(
          0,
          "%d words times %d predicates is past the limit of %d; split the sentence, or leave out the srl stage"
              .formatted(sentence.size(), predicates, MAX_CELLS));
    }
  }

  public void write(Batch batch) {
    if (format == Format.SVG) {
      // The file begins with its size, so its sentences are kept until the last has come.
      drawing.add(batch.sentences);
    } else if (format == Format.CONLLUP) {
      batch.sentences.forEach(this::declareColumns);
    }
    if (batch.text.length() > 0) {
      // Some formats put a blank line before a sentence, which the first one does without.
      int skipped = !started && batch.text.array()[0] == '\n' ? 1 : 0;
      output.write(batch.text.array(), skipped, batch.text.length() - skipped);
      started = true;
    }
  }

  private void declareColumns(Sentence sentence) {
    String own = ConlluPlus.declaration(sentence);
    if (declaration == null) {
      declaration = own;
      output.write(own + "\n");
    } else if (!declaration.equals(own)) {
      throw sentence.error(
          0,
          "a CoNLL-U Plus file has one set of columns, and these differ from the first; write each input to a file of its own");
    }
  }

  public void write(Sentence sentence) {
    write(render(List.of(sentence)));
  }

  /** Writes the text of a source's documents as it is, with a blank line between two. */
  public void copy(Source source) {
    char[] buffer = new char[1 << 14];
    for (RawText text = source.nextText(); text != null; text = source.nextText()) {
      output.write(started ? "\n" : "");
      started = true;
      // It keeps a surrogate pair whole across two buffers.
      try (Writer out = new OutputStreamWriter(output.stream(), StandardCharsets.UTF_8)) {
        char last = '\n';
        for (int count = text.reader().read(buffer);
            count > 0;
            count = text.reader().read(buffer)) {
          out.write(buffer, 0, count);
          last = buffer[count - 1];
        }
        out.write(last == '\n' ? "" : "\n");
      } catch (IOException e) {
        throw source.failure(e);
      }
    }
  }

  /** See {@link Output#flush()}. */
  public void flush() {
    output.flush();
  }

  /** See {@link Output#commit()}. */
  public void commit() {
    if (format == Format.SVG) {
      drawing.write(output::write);
    }
    output.commit();
  }

  @Override
  public void close() {
    output.close();
  }
}
