package dev.graft.spark;

import dev.graft.error.GraftException;
import dev.graft.format.DocumentFormat;
import dev.graft.format.Format;
import dev.graft.format.ParagraphReader;
import dev.graft.format.Source;
import dev.graft.pipeline.Pipeline;
import dev.graft.spark.SoundSentences.Unit;
import dev.graft.text.Paragraph;
import dev.graft.text.Sentence;
import dev.graft.tokenize.Tokenizer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A partition's documents as tokenized sentences. A cell is one piece. A file of any size streams
 * as many, after a first reading has got to its end, so that one which cannot be read leaves
 * nothing in the output.
 */
final class PieceReader<D extends Document> implements Iterator<Piece<D>> {
  private static final Logger LOG = LoggerFactory.getLogger(PieceReader.class);

  /** A document with its source, and the next few of its sentences or null at its end. */
  private record Open<D>(D document, Source source, Supplier<@Nullable Unit> next) {}

  private final Iterator<D> documents;
  private final @Nullable Pipeline tokenizer;
  private @Nullable Open<D> open;

  PieceReader(Iterator<D> documents, @Nullable Pipeline tokenizer) {
    this.documents = documents;
    this.tokenizer = tokenizer;
    TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> close());
  }

  @Override
  public boolean hasNext() {
    return open != null || documents.hasNext();
  }

  @Override
  public Piece<D> next() {
    if (open != null) {
      // The file was sound a moment ago, so a failure here is Spark's to retry.
      return read(open);
    }
    D document = documents.next();
    try {
      if (document instanceof Document.File file && file.to() == Document.File.END) {
        try (SoundSentences whole = new SoundSentences(file)) {
          if (!isReadWhole(whole.source)) {
            count(whole);
          }
        }
      }
      SoundSentences input = new SoundSentences(document);
      open = new Open<>(document, input.source, reader(input, document));
      return read(open);
    } catch (RuntimeException e) {
      close();
      return Piece.failed(document, e);
    }
  }

  /** Whether all of a source is extracted before its first paragraph, which is costly. */
  static boolean isReadWhole(Source source) {
    DocumentFormat format = source.documentFormat();
    return format != null && !format.hasRecords();
  }

  /** Reads a source to its end, and returns the number of its paragraphs or sentences. */
  static long count(SoundSentences input) {
    Source source = input.source;
    Supplier<@Nullable Object> next =
        source.format().isRawText()
            ? new ParagraphReader(source, warning -> {})::read
            : input.units()::get;
    long count = 0;
    while (next.get() != null) {
      count++;
    }
    return count;
  }

  private Supplier<@Nullable Unit> reader(SoundSentences input, Document document) {
    Source source = input.source;
    if (!source.format().isRawText()) {
      return slice(input.units(), unit -> unit, document);
    }
    Function<Paragraph, List<Sentence>> split = splitter(source);
    ParagraphReader paragraphs =
        new ParagraphReader(source, forced -> LOG.warn(forced.getMessage()));
    return slice(paragraphs::read, each -> new Unit(split.apply(each), List.of()), document);
  }

  /** The sentences of those of a source's units that belong to the document. */
  private static <U> Supplier<@Nullable Unit> slice(
      Supplier<@Nullable U> units, Function<U, Unit> split, Document document) {
    long from = document instanceof Document.File file ? file.from() : 0;
    long to = document instanceof Document.File file ? file.to() : Document.File.END;
    long[] read = {0};
    return () -> {
      while (read[0] < from && units.get() != null) {
        read[0]++;
      }
      U unit = read[0]++ < to ? units.get() : null;
      return unit == null ? null : split.apply(unit);
    };
  }

  private Function<Paragraph, List<Sentence>> splitter(Source source) {
    if (source.format() == Format.TOKENS) {
      return Tokenizer::splitAtSpaces;
    }
    if (tokenizer == null) {
      source.close();
      throw new GraftException(source.name() + ": this is raw text, but no tokenize stage runs");
    }
    return tokenizer::tokenize;
  }

  private Piece<D> read(Open<D> from) {
    List<Sentence> sentences = new ArrayList<>();
    List<String> errors = new ArrayList<>();
    long words = 0;
    while (words < Piece.WORDS || from.document instanceof Document.Cell) {
      Unit more = from.next.get();
      if (more == null) {
        close();
        break;
      }
      sentences.addAll(more.sentences());
      errors.addAll(more.errors());
      words += more.errors().size() + more.sentences().stream().mapToInt(Sentence::size).sum();
    }
    return new Piece<>(from.document, sentences, errors);
  }

  private void close() {
    if (open != null) {
      open.source.warnings().forEach(LOG::warn);
      open.source.close();
      open = null;
    }
  }
}
