package dev.graft.pipeline;

import dev.graft.error.DataException;
import dev.graft.error.GraftException;
import dev.graft.format.DocumentIds;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.format.ParagraphReader;
import dev.graft.format.SentenceReader;
import dev.graft.format.Source;
import dev.graft.learn.Progress;
import dev.graft.text.Marks;
import dev.graft.text.Paragraph;
import dev.graft.text.Sentence;
import dev.graft.tokenize.Tokenizer;
import java.io.Closeable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One or more inputs, of raw text or of sentences, read once as batches for a {@link Pipeline}. */
public final class Batches implements Closeable {
  private static final int WORDS = 4096;
  private static final int CHARACTERS_PER_WORD = 6;

  private final Iterator<Input> inputs;
  private final Progress progress;
  private final Format format;
  private final DocumentIds ids = new DocumentIds();
  private final boolean mayHaveMetadata;

  /** A break that was forced. Any thread may find one, and the caller is told at the end. */
  private final AtomicReference<@Nullable DataException> forced = new AtomicReference<>();

  private final Queue<Sentence> ahead = new ArrayDeque<>();
  private Input input;
  private Source source;
  private @Nullable SentenceReader sentences;
  private @Nullable Supplier<@Nullable Paragraph> paragraphs;

  /** Opens the first input; the others are opened when their turn comes. */
  public Batches(List<Input> inputs, Progress progress) {
    this.inputs = DocumentIds.assign(inputs).iterator();
    this.progress = progress;
    input = this.inputs.next();
    source = Input.of("nothing", "").withFormat(Format.TEXT).decode();
    while (!open() && this.inputs.hasNext()) {
      input = this.inputs.next();
    }
    format = source.format() == Format.SPANS ? Format.LINES : source.format();
    mayHaveMetadata = source.mayHaveMetadata();
  }

  /** Whether later documents may have metadata that the first lacks. */
  public boolean mayHaveMetadata() {
    return mayHaveMetadata;
  }

  /** The format of the first input. */
  public Format format() {
    return format;
  }

  /** The first input's first sentences, if it is tokenized. They still come in their batch. */
  public List<Sentence> head() {
    try {
      if (ahead.isEmpty() && sentences != null) {
        ahead.addAll(take(sentences.iterator()));
      }
    } catch (GraftException e) {
      skip(e);
    }
    return List.copyOf(ahead);
  }

  /**
   * The next batch, or null at the end. Small inputs share one, since the stages are fastest on
   * full batches. Raw text is tokenized by the thread that asks for it.
   */
  @Nullable Supplier<List<Sentence>> next(@Nullable Function<Paragraph, List<Sentence>> tokenizer) {
    List<Supplier<List<Sentence>>> parts = new ArrayList<>();
    for (int words = 0; words < WORDS; ) {
      Sentence sentence = null;
      Paragraph piece = null;
      try {
        sentence = !ahead.isEmpty() || sentences == null ? ahead.poll() : sentences.read();
        piece = paragraphs == null ? null : paragraphs.get();
      } catch (GraftException e) {
        skip(e);
      }
      if (sentence != null) {
        List<Sentence> one = List.of(sentence);
        parts.add(() -> one);
        words += sentence.size();
      } else if (piece != null) {
        Function<Paragraph, List<Sentence>> split = splitter(tokenizer);
        Paragraph text = piece;
        parts.add(() -> watched(split.apply(text)));
        words += 1 + piece.text().length() / CHARACTERS_PER_WORD;
      } else if (inputs.hasNext()) {
        closeSource();
        input = inputs.next();
        open();
      } else {
        break;
      }
    }
    return parts.isEmpty() ? null : () -> joined(parts);
  }

  private static List<Sentence> joined(List<Supplier<List<Sentence>>> parts) {
    List<Sentence> batch = new ArrayList<>();
    parts.forEach(part -> batch.addAll(part.get()));
    return batch;
  }

  private List<Sentence> watched(List<Sentence> tokenized) {
    for (Sentence sentence : tokenized) {
      String cause = sentence.comment(Marks.FORCED_BREAK);
      if (cause != null) {
        noteForced(sentence.error(0, cause + ", so breaks were forced"));
        break;
      }
    }
    return tokenized;
  }

  private void noteForced(DataException warning) {
    forced.compareAndSet(null, warning);
  }

  /** Sentences up to the size of a batch; none at the end. */
  public static List<Sentence> take(Iterator<Sentence> sentences) {
    List<Sentence> batch = new ArrayList<>();
    for (int words = 0; words < WORDS && sentences.hasNext(); ) {
      Sentence sentence = sentences.next();
      batch.add(sentence);
      words += sentence.size();
    }
    return batch;
  }

  /** Starts on the input; false if it is a folder's file that cannot be read. */
  private boolean open() {
    try {
      source = input.decode();
      boolean raw = source.format().isRawText();
      boolean spans = source.format() == Format.SPANS;
      sentences = raw || spans ? null : source.sentences();
      paragraphs =
          raw
              ? new ParagraphReader(source, ids, this::noteForced)::read
              : spans ? source.spanTexts() : null;
      return true;
    } catch (GraftException e) {
      skip(e);
      return false;
    }
  }

  private void skip(GraftException failure) {
    sentences = null;
    paragraphs = null;
    input.fail(failure);
  }

  private void closeSource() {
    source.warnings().forEach(progress::note);
    source.warnings().clear();
    source.close();
  }

  private Function<Paragraph, List<Sentence>> splitter(
      @Nullable Function<Paragraph, List<Sentence>> tokenizer) {
    if (source.format() == Format.TOKENS) {
      return Tokenizer::splitAtSpaces;
    }
    if (tokenizer == null) {
      throw new GraftException(
          source.name()
              + ": this is raw text, but no tokenize stage runs. Use a model and --stages that"
              + " have one, or --from tokens if spaces already part the tokens");
    }
    return tokenizer;
  }

  @Override
  public void close() {
    DataException warning = forced.getAndSet(null);
    if (warning != null) {
      progress.note(String.valueOf(warning.getMessage()));
    }
    closeSource();
  }
}
