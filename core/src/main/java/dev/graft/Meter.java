package dev.graft;

import dev.graft.format.Failures;
import dev.graft.learn.Progress;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Reports the bytes that a job has read as its progress. */
final class Meter {
  /** A file, string or stream; its size may be {@link Listener#UNKNOWN}. */
  record Part(String name, IOSupplier<Long> size, IOSupplier<InputStream> bytes, List<Path> file) {
    Part(String name, IOSupplier<Long> size, IOSupplier<InputStream> bytes) {
      this(name, size, bytes, List.of());
    }
  }

  private final String task;
  private final Progress progress;
  private final long total;
  private long done;

  Meter(List<Part> parts, String task, Progress progress) {
    this.task = task;
    this.progress = progress;
    long[] sizes = parts.stream().mapToLong(Meter::size).toArray();
    long sum = 0;
    for (long size : sizes) {
      sum = sum == Listener.UNKNOWN || size == Listener.UNKNOWN ? Listener.UNKNOWN : sum + size;
    }
    total = sum;
  }

  private static long size(Part part) {
    try {
      return part.size.get();
    } catch (IOException e) {
      throw Failures.cannot("read", part.name, e);
    }
  }

  /** A stream that opens its part at the first read, so that one file is open at a time. */
  InputStream open(Part part) {
    return new InputStream() {
      private @Nullable InputStream in;

      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return readNBytes(one, 0, 1) == 0 ? -1 : Byte.toUnsignedInt(one[0]);
      }

      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        if (in == null) {
          in = part.bytes.get();
        }
        int count = in.read(bytes, offset, length);
        if (count > 0) {
          done += count;
          progress.step(task, done, total);
        }
        return count;
      }

      @Override
      public void close() throws IOException {
        if (in != null) {
          in.close();
        }
      }
    };
  }
}
