package dev.graft.format;

import dev.graft.error.GraftException;
import dev.graft.error.UsageException;
import dev.graft.format.bytes.AtomicFile;
import dev.graft.format.bytes.Comparison;
import dev.graft.format.bytes.Gzip;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Locale;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * A file or stream to write. A file appears whole, at {@link #commit()}, or not at all. Every
 * failure is a {@link dev.graft.error.GraftException} that names the output.
 */
public final class Output implements Closeable {
  private static final int BUFFER = 1 << 16;

  private final String name;
  private final OutputStream sink;
  private final boolean ownsSink;
  private final @Nullable GZIPOutputStream gzip;
  private final OutputStream buffered;
  private long limit = Long.MAX_VALUE;
  private long written;

  private Output(
      String name, OutputStream sink, boolean ownsSink, @Nullable GZIPOutputStream gzip) {
    this.name = name;
    this.sink = sink;
    this.ownsSink = ownsSink;
    this.gzip = gzip;
    buffered = new BufferedOutputStream(gzip == null ? sink : gzip, BUFFER);
  }

  public static Output standardOutput() {
    return to("standard output", System.out);
  }

  /** A stream, which stays open; messages call it {@code name}. */
  public static Output to(String name, OutputStream stream) {
    return new Output(name, stream, false, null);
  }

  /** A server's answer, which is refused once it has more than so many bytes. */
  public static Output answer(OutputStream stream, long limit) {
    Output answer = to("answer", stream);
    answer.limit = limit;
    return answer;
  }

  /** Refuses the output unless it has room for so many more bytes. */
  void checkRoom(long bytes) {
    if (bytes > limit - written) {
      throw new UsageException(
          "the answer would pass "
              + limit
              + " bytes; send less text at once, or ask for fewer rows");
    }
  }

  /** A file, gzipped if its name ends in {@code .gz}. A device or a pipe is written directly. */
  public static Output to(Path file) {
    return to(file, List.of());
  }

  /** A file that is made from these inputs, and so is no more readable than they are. */
  public static Output to(Path file, List<Path> inputs) {
    String name = file.toString();
    try {
      OutputStream sink =
          isStream(file)
              ? Files.newOutputStream(file, StandardOpenOption.APPEND)
              : new AtomicFile(file, inputs);
      boolean zipped = name.toLowerCase(Locale.ROOT).endsWith(".gz");
      return new Output(name, sink, true, zipped ? Gzip.writing(sink) : null);
    } catch (IOException e) {
      throw Failures.cannot("write", name, e);
    }
  }

  /** A file that must not change. The output succeeds if it is what the file already holds. */
  public static Output matching(Path file, GraftException otherwise) {
    return new Output(
        file.toString(), new Comparison(Input.of(file).bytes(), otherwise), true, null);
  }

  /** Whether a name stands for a device, a pipe or a descriptor, and so is never replaced. */
  public static boolean isStream(Path file) {
    // A descriptor may lead to a regular file, but the shell holds that one open.
    String path = file.toAbsolutePath().normalize().toString();
    return path.startsWith("/dev/std")
        || path.startsWith("/dev/fd/")
        || path.startsWith("/proc/")
        || (Files.exists(file) && !Files.isRegularFile(file));
  }

  /** Writes text as UTF-8. */
  public void write(CharSequence text) {
    write(text.toString().getBytes(StandardCharsets.UTF_8));
  }

  public void write(byte[] bytes) {
    write(bytes, 0, bytes.length);
  }

  void write(byte[] bytes, int offset, int length) {
    checkRoom(length);
    written += length;
    try {
      buffered.write(bytes, offset, length);
      checkSink();
    } catch (IOException e) {
      throw Failures.cannot("write", name, e);
    }
  }

  /** A view for code that wants a stream. Closing it does nothing. */
  public OutputStream stream() {
    return new OutputStream() {
      @Override
      public void write(int b) {
        write(new byte[] {(byte) b}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int offset, int length) {
        Output.this.write(bytes, offset, length);
      }
    };
  }

  /** Hands what was written to a stream's reader. A file still waits for {@link #commit()}. */
  public void flush() {
    try {
      buffered.flush();
      checkSink();
    } catch (IOException e) {
      throw Failures.cannot("write", name, e);
    }
  }

  /** Ends the output, and puts a file in its place. */
  public void commit() {
    flush();
    try {
      if (gzip != null) {
        gzip.finish();
      }
      if (sink instanceof AtomicFile file) {
        file.commit();
      } else if (sink instanceof Comparison old) {
        old.finish();
      }
    } catch (IOException e) {
      throw Failures.cannot("write", name, e);
    }
  }

  /** A PrintStream such as standard output swallows its errors. */
  private void checkSink() throws IOException {
    if (sink instanceof PrintStream printer && printer.checkError()) {
      throw new IOException("the pipe is closed or the disk is full");
    }
  }

  /** Without a commit, leaves no file, and any old one as it was. */
  @Override
  public void close() {
    try {
      if (ownsSink) {
        sink.close();
      }
    } catch (IOException e) {
      throw Failures.cannot("write", name, e);
    }
  }
}
