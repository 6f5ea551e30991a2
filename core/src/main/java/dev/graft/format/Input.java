package dev.graft.format;

import static java.util.Objects.requireNonNull;

import dev.graft.error.CancelledException;
import dev.graft.error.DataException;
import dev.graft.error.GraftException;
import dev.graft.error.UsageException;
import dev.graft.format.bytes.Gzip;
import dev.graft.text.Faults;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A file or stream to read, gzipped or not. Nothing is opened until it is asked for. */
public final class Input {
  private final String name;
  private final @Nullable Path path;
  private final @Nullable InputStream stream;

  // Each is set only in a fresh copy.
  @Nullable Format format;
  @Nullable DocumentFormat documentFormat;
  Charset charset = StandardCharsets.UTF_8;
  Faults faults = Faults.STOP;
  Fields fields = Fields.USUAL;
  @Nullable String keptPath;
  @Nullable Iterable<WholeText> texts;
  @Nullable Consumer<WholeText> listener;
  private @Nullable String id;
  private int depth = 1;
  private @Nullable UnaryOperator<InputStream> filter;
  private @Nullable Consumer<GraftException> skipped;

  private Input(String name, @Nullable Path path, @Nullable InputStream stream) {
    this.name = name;
    this.path = path;
    this.stream = stream;
  }

  private Input copy() {
    Input copy = new Input(name, path, stream);
    copy.format = format;
    copy.documentFormat = documentFormat;
    copy.charset = charset;
    copy.faults = faults;
    copy.fields = fields;
    copy.keptPath = keptPath;
    copy.texts = texts;
    copy.listener = listener;
    copy.id = id;
    copy.depth = depth;
    copy.filter = filter;
    copy.skipped = skipped;
    return copy;
  }

  public static Input of(Path path) {
    return new Input(path.toString(), path, null);
  }

  /** A stream, which can be opened once; messages call it {@code name}. */
  public static Input of(String name, InputStream stream) {
    return new Input(name, null, stream);
  }

  /** A string, which can be opened once; messages call it {@code name}. */
  public static Input of(String name, String content) {
    return of(name, new ByteArrayInputStream(encode(name, content)));
  }

  /** Documents that are in memory, or are made as they are asked for. */
  public static Input of(String name, Iterable<WholeText> documents) {
    Input input = of(name, new ByteArrayInputStream(new byte[0])).withFormat(Format.TEXT);
    input.texts = documents;
    return input;
  }

  /** A string as bytes that are read as the same text, whatever encoding is named. */
  public static byte[] encode(String name, String content) {
    checkPairs(name, content);
    return (content.startsWith("\ufeff") ? content : "\ufeff" + content)
        .getBytes(StandardCharsets.UTF_8);
  }

  static void checkPairs(String name, String content) {
    for (int i = 0; i < content.length(); i++) {
      if (Character.isSurrogate(content.charAt(i))) {
        if (Character.isBmpCodePoint(content.codePointAt(i))) {
          // The encoder would put a question mark in its place.
          throw new DataException(
              name,
              content.substring(0, i + 1).lines().count(),
              "the text has half of a surrogate pair; cut strings between characters");
        }
        i++;
      }
    }
  }

  public static Input standardInput() {
    return of("standard input", System.in);
  }

  /** The same input in a given format; with null, its name and first lines decide. */
  public Input withFormat(@Nullable Format format) {
    if (format != null && !format.isReadable()) {
      throw new UsageException(format + " is for output only");
    }
    Input copy = copy();
    copy.format = format;
    copy.documentFormat = null;
    return copy;
  }

  /** The same input in a format of documents; with null, as it is. */
  public Input withDocumentFormat(@Nullable DocumentFormat kind) {
    Input copy = copy();
    copy.format = kind == null ? format : null;
    copy.documentFormat = kind == null ? documentFormat : kind;
    return copy;
  }

  /** The same input in any format that {@code --from} takes. */
  public Input from(@Nullable String label) {
    DocumentFormat kind = label == null ? null : DocumentFormat.named(label);
    return kind != null
        ? withDocumentFormat(kind)
        : withFormat(label == null ? null : Format.named(label));
  }

  /** The same input, if it holds records, with their texts and ids in these fields. */
  public Input withFields(Fields names) {
    Input copy = copy();
    copy.fields = names;
    return copy;
  }

  /** The same input as a document of this id, perhaps with its name as the metadata "path". */
  public Input withId(String document, boolean withPath) {
    Input copy = copy();
    copy.id = document;
    copy.keptPath = withPath ? name : null;
    return copy;
  }

  /** The same input with this as the metadata "path", or without any. */
  public Input withPath(@Nullable String shown) {
    Input copy = copy();
    copy.keptPath = shown;
    return copy;
  }

  /** The same input, which hands over each document of raw text before any of its paragraphs. */
  public Input announcing(Consumer<WholeText> documents) {
    Input copy = copy();
    copy.listener = documents;
    return copy;
  }

  /** The same input, with its bytes read through a filter. */
  public Input through(UnaryOperator<InputStream> bytes) {
    Input copy = copy();
    copy.filter = bytes;
    return copy;
  }

  /** The same input as found so many names below a folder; see {@link Folder#inputs}. */
  public Input inFolder(int names, Consumer<GraftException> onFailure) {
    Input copy = copy();
    copy.depth = names;
    copy.skipped = onFailure;
    return copy;
  }

  boolean isInFolder() {
    return skipped != null;
  }

  int depth() {
    return depth;
  }

  boolean hasId() {
    return id != null;
  }

  String id() {
    return id == null ? DocumentIds.of(name) : id;
  }

  /** Takes a failure to read it: a folder's file is skipped, and any other ends the job. */
  public void fail(GraftException failure) {
    if (skipped == null || failure instanceof CancelledException) {
      throw failure;
    }
    skipped.accept(failure);
  }

  /** The same input in an encoding other than UTF-8. A byte order mark overrides it. */
  public Input withCharset(Charset charset) {
    Input copy = copy();
    copy.charset = charset;
    return copy;
  }

  /** The same input, read on past each fault that can be passed. */
  public Input reportingTo(Faults faults) {
    Input copy = copy();
    copy.faults = faults;
    return copy;
  }

  public String name() {
    return name;
  }

  /** The file, or null for a stream. */
  public @Nullable Path path() {
    return path;
  }

  /** Opens the input as bytes, unzipped if they are gzipped. */
  public InputStream bytes() {
    if (path != null && Files.isDirectory(path)) {
      throw new GraftException(
          name + ": this is a folder; name its files, as in " + name + File.separator + "*.txt");
    }
    try {
      InputStream raw = stream != null ? stream : Files.newInputStream(requireNonNull(path));
      try {
        return Gzip.unzipped(filter == null ? raw : filter.apply(raw));
      } catch (IOException e) {
        raw.close();
        throw e;
      }
    } catch (IOException e) {
      throw Failures.cannot("read", name, e);
    }
  }

  /** Opens the input, whether it holds raw text or sentences, and settles its format. */
  public Source decode() {
    InputStream bytes = bytes();
    try {
      try {
        return new Source(this, bytes);
      } catch (IOException | RuntimeException e) {
        bytes.close();
        throw e;
      }
    } catch (IOException e) {
      throw Failures.cannot("read", name, e);
    }
  }

  /** Opens an input that holds tokenized sentences; raw text is refused. */
  public SentenceReader open() {
    return decode().sentences();
  }
}
