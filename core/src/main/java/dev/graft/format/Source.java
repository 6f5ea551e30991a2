package dev.graft.format;

import static org.apache.commons.io.ByteOrderMark.UTF_16BE;
import static org.apache.commons.io.ByteOrderMark.UTF_16LE;
import static org.apache.commons.io.ByteOrderMark.UTF_32BE;
import static org.apache.commons.io.ByteOrderMark.UTF_32LE;
import static org.apache.commons.io.ByteOrderMark.UTF_8;

import dev.graft.error.DataException;
import dev.graft.error.GraftException;
import dev.graft.format.bytes.ByteSource;
import dev.graft.format.bytes.Signature;
import dev.graft.format.bytes.StrictReader;
import dev.graft.format.columns.ColumnReader;
import dev.graft.format.json.JsonReader;
import dev.graft.format.json.SpanReader;
import dev.graft.text.DocumentInfo;
import dev.graft.text.Faults;
import dev.graft.text.Paragraph;
import dev.graft.text.Sentence;
import dev.graft.text.Standoff;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Supplier;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/** An open {@link Input}, whose format is known. Read it as characters or as sentences. */
public final class Source implements ByteSource, Closeable {
  private static final int HEAD_LENGTH = 1 << 15;

  /** Text in UTF-16 has a NUL in each space and line end, so they are at least this common. */
  private static final int CHARACTERS_PER_NUL = 30;

  private final String name;
  private final InputStream bytes;
  final Charset charset;
  private final Format format;
  private final Faults faults;
  private final Input input;
  private final @Nullable DocumentFormat documentFormat;
  private final String start;

  /** Whether neither the user nor a byte order mark has named an encoding. */
  private final boolean assumed;

  private final List<String> warnings = new ArrayList<>();
  private @Nullable Reader reader;
  private @Nullable Supplier<@Nullable RawText> texts;

  Source(Input input, InputStream plain) throws IOException {
    this.input = input;
    name = input.name();
    faults = input.faults;
    Format given = input.format;
    byte[] head = plain.readNBytes(HEAD_LENGTH);
    boolean whole = head.length < HEAD_LENGTH;
    DocumentFormat document = input.documentFormat;
    boolean detects = document == null && given == null;
    document = detects ? DocumentFormat.ofBytes(name, head) : document;
    boolean binary = document != null && document.isBinary();
    String kind = binary ? null : Signature.notText(head);
    if (kind != null) {
      throw new GraftException(name + ": " + kind);
    }
    // No byte order mark starts with a printable character, so most files need no library.
    Charset marked = head.length > 0 && head[0] <= 0 ? Unicode.marked(head) : null;
    charset = marked == null ? input.charset : marked;
    assumed = marked == null && charset.equals(StandardCharsets.UTF_8);
    start = new String(head, charset);
    if (!binary && (given == null || marked == null)) {
      refuseNuls(given == null ? 0 : start.length() / CHARACTERS_PER_NUL);
    }
    if (document == null && (given == null || given == Format.JSONL)) {
      document = DocumentFormat.ofText(given == null ? name : ".jsonl", start, input.fields);
    }
    documentFormat = document;
    format =
        document != null
            ? Format.TEXT
            : given == null
                ? FormatDetector.detect(name, start, whole, input.fields)
                : FormatDetector.refine(given, start, whole);
    InputStream again = new ByteArrayInputStream(head);
    if (whole) {
      // Asking a terminal for more would wait for a second end of input.
      plain.close();
    }
    bytes = whole ? again : new SequenceInputStream(again, plain);
  }

  private void refuseNuls(int allowed) {
    int first = start.indexOf(0);
    if (first >= 0 && start.chars().filter(c -> c == 0).count() > allowed) {
      throw new DataException(
          name,
          start.substring(0, first + 1).lines().count(),
          "this is not text: it has a NUL character. Remove it, or for UTF-16 without a byte"
              + " order mark, use --encoding UTF-16LE or UTF-16BE");
    }
  }

  @Override
  public Faults faults() {
    return faults;
  }

  @Override
  public String name() {
    return name;
  }

  /** It is {@link Format#TEXT} for any {@link #documentFormat}. */
  public Format format() {
    return format;
  }

  /** The format from which its raw text is extracted, or null if there is nothing to extract. */
  public @Nullable DocumentFormat documentFormat() {
    return documentFormat;
  }

  /** Whether its documents may have metadata or pages. */
  public boolean mayHaveMetadata() {
    return documentFormat != null || input.texts != null || input.keptPath != null;
  }

  /** What the user should know of parts that could not be read. */
  public List<String> warnings() {
    return warnings;
  }

  /** The next document of raw text, or null at the end. */
  @Nullable RawText nextText() {
    try {
      texts = texts == null ? texts() : texts;
      RawText text = texts.get();
      text = text == null ? null : text.withoutBoundaries();
      text = text != null && input.keptPath != null ? text.withPath(input.keptPath) : text;
      return text != null && input.listener != null ? text.announced(input.listener) : text;
    } catch (IOException e) {
      throw failure(e);
    }
  }

  Supplier<@Nullable RawText> texts() throws IOException {
    if (input.texts != null) {
      Iterator<WholeText> given = input.texts.iterator();
      return () -> given.hasNext() ? RawText.of(given.next()) : null;
    }
    if (documentFormat == DocumentFormat.CSV) {
      return new CsvRecords(this, start, input.fields, input.id());
    }
    if (documentFormat == DocumentFormat.RECORDS) {
      return new JsonRecords(this, input.fields, input.id());
    }
    Queue<RawText> one = new ArrayDeque<>();
    if (documentFormat == null) {
      one.add(new RawText(new DocumentInfo(input.id(), Map.of()), reader(), 1));
    } else {
      Path file = input.path();
      Extraction.checkSize(name, documentFormat, file == null ? 0 : file.toFile().length());
      one.add(
          Extraction.read(name, documentFormat, bytes, assumed ? null : charset, warnings::add)
              .toText(input.id()));
    }
    return one::poll;
  }

  /**
   * The text without its byte order mark, and otherwise untouched. Bytes that do not decode raise a
   * {@link dev.graft.error.DataException} with their line.
   */
  public Reader reader() {
    if (reader == null) {
      reader = new StrictReader(name, bytes, charset, faults);
    }
    return reader;
  }

  @Override
  public InputStream utf8() {
    try {
      return charset.equals(StandardCharsets.UTF_8) ? bytes : Unicode.utf8(reader());
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** A class of its own, so that its library is loaded only when it is needed. */
  private static final class Unicode {
    static @Nullable Charset marked(byte[] head) throws IOException {
      try (BOMInputStream in =
          BOMInputStream.builder()
              .setByteArray(head)
              .setByteOrderMarks(UTF_8, UTF_16LE, UTF_16BE, UTF_32LE, UTF_32BE)
              .get()) {
        return in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : null;
      }
    }

    static InputStream utf8(Reader text) throws IOException {
      return ReaderInputStream.builder().setReader(text).setCharset(StandardCharsets.UTF_8).get();
    }
  }

  @Override
  public GraftException failure(IOException e) {
    return Failures.cannot("read", name, e);
  }

  /** The sentences of a tokenized format. Closing them closes this source. */
  public SentenceReader sentences() {
    boolean bounded = documentFormat == DocumentFormat.RECORDS;
    if (format.isRawText() && !bounded) {
      close();
      throw new GraftException(
          name
              + ": this is raw text"
              + (documentFormat == null ? "" : " in " + documentFormat.name())
              + ", but annotated sentences are needed, as in CoNLL-U. If the"
              + " file has them, name its format with --from");
    }
    if (format.isStandoff()) {
      close();
      throw new GraftException(
          name
              + ": this has spans and no tokens, which only train, adapt, eval, check and experiment take"
              + (format == Format.BRAT ? "; its text is in the .txt file" : ""));
    }
    Supplier<@Nullable Sentence> next =
        bounded
            ? new BoundaryReader(this)
            : new SplitSentences(
                format == Format.JSONL
                    ? JsonReader.of(this)
                    : new ColumnReader(this, format.dialect()));
    return new SentenceReader() {
      private @Nullable DocumentInfo document;

      /** Each sentence knows a document that has metadata, which only the first one spells out. */
      @Override
      public @Nullable Sentence read() {
        Sentence sentence = next.get();
        if (sentence != null && DocumentInfo.startsAt(sentence)) {
          document = DocumentInfo.describedBy(sentence, input.id());
        }
        return sentence == null
                || document == null
                || document.metadata().isEmpty()
                || sentence.origin().document() != null
            ? sentence
            : sentence.toBuilder().origin(sentence.origin().in(document)).build();
      }

      @Override
      public Format format() {
        return bounded ? Format.CONLLU : format;
      }

      @Override
      public void close() {
        Source.this.close();
      }
    };
  }

  /** The texts of a span file, without their spans; null at the end. */
  public Supplier<@Nullable Paragraph> spanTexts() {
    Supplier<@Nullable Standoff> texts = SpanReader.of(this);
    return () -> {
      Standoff next = texts.get();
      return next == null ? null : next.paragraph();
    };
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
