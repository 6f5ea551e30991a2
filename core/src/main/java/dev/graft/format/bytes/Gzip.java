package dev.graft.format.bytes;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** The JDK's gzip streams, set up for large files and pipes. */
public final class Gzip {
  private static final int BUFFER = 1 << 16;

  /** The default level would take longer than parsing. */
  private static final int LEVEL = 3;

  private Gzip() {}

  /** The stream's content, whether or not it is gzipped. */
  public static InputStream unzipped(InputStream stream) throws IOException {
    PushbackInputStream in = new PushbackInputStream(stream, 2);
    byte[] magic = in.readNBytes(2);
    in.unread(magic);
    if (magic.length < 2 || magic[0] != 0x1f || magic[1] != (byte) 0x8b) {
      return in;
    }
    // Java 17 looks for a further member (cat a.gz b.gz) only if available() is positive, so it
    // would drop the rest of a pipe that happens to be empty at that moment.
    InputStream neverIdle =
        new FilterInputStream(in) {
          @Override
          public int available() {
            return 1;
          }
        };
    return new GZIPInputStream(neverIdle, BUFFER);
  }

  public static GZIPOutputStream writing(OutputStream out) throws IOException {
    return new GZIPOutputStream(out, BUFFER) {
      {
        def.setLevel(LEVEL);
      }
    };
  }
}
