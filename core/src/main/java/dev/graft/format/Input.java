package dev.graft.format;

import static java.util.Objects.requireNonNull;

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
import org.jspecify.annotations.Nullable;

/** A file or stream to read, gzipped or not. Nothing is opened until it is asked for. */
public final class Input {
  private final String name;
  private final @Nullable Path path;
  private final @Nullable InputStream stream;
  private final @Nullable Format format;
  private final Charset charset;
  private final Faults faults;

  private Input(
      String name,
      @Nullable Path path,
      @Nullable InputStream stream,
      @Nullable Format format,
      Charset charset,
      Faults faults) {
    this.faults = faults;
    this.name = name;
    this.path = path;
    this.stream = stream;
    this.format = format;
    this.charset = charset;
  }

  public static Input of(Path path) {
    return new Input(path.toString(), path, null, null, StandardCharsets.UTF_8, Faults.STOP);
  }

  /** A stream, which can be opened once; messages call it {@code name}. */
  public static Input of(String name, InputStream stream) {
    return new Input(name, null, stream, null, StandardCharsets.UTF_8, Faults.STOP);
  }

  /** A string, which can be opened once; messages call it {@code name}. */
  public static Input of(String name, String content) {
    return of(name, new ByteArrayInputStream(encode(name, content)));
  }

  /** A string as bytes that are read as the same text, whatever encoding is named. */
  public static byte[] encode(String name, String content) {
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
    return (content.startsWith("\ufeff") ? content : "\ufeff" + content)
        .getBytes(StandardCharsets.UTF_8);
  }

  public static Input standardInput() {
    return of("standard input", System.in);
  }

  /** The same input in a given format; with null, its name and first lines decide. */
  public Input withFormat(@Nullable Format format) {
    if (format != null && !format.isReadable()) {
      throw new UsageException(format + " is for output only");
    }
    return new Input(name, path, stream, format, charset, faults);
  }

  /** The same input in an encoding other than UTF-8. A byte order mark overrides it. */
  public Input withCharset(Charset charset) {
    return new Input(name, path, stream, format, charset, faults);
  }

  /** The same input, read on past each fault that can be passed. */
  public Input reportingTo(Faults faults) {
    return new Input(name, path, stream, format, charset, faults);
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
        return Gzip.unzipped(raw);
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
        return new Source(name, bytes, charset, format, faults);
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
