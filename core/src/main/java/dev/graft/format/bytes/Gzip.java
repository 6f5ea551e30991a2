package dev.graft.format.bytes;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.input.ProxyInputStream;

/** Gzip streams, set up for large files and pipes. */
public final class Gzip {
  /** Up to this many bytes, gzip data may expand by any factor. */
  public static final long FREE_BYTES = 128_000_000;

  /** Beyond them, by this one. Text shrinks to a third, and treebanks to a tenth or so. */
  public static final int MAX_RATIO = 100;

  private static final int BUFFER = 1 << 16;

  /** The default level would take longer than parsing. */
  private static final int LEVEL = 3;

  private Gzip() {}

  /** The stream's content, whether or not it is gzipped. */
  public static InputStream unzipped(InputStream stream) throws IOException {
    PushbackInputStream in = new PushbackInputStream(stream, 2);
    byte[] magic = in.readNBytes(2);
    in.unread(magic);
    boolean zipped = magic.length == 2 && magic[0] == 0x1f && magic[1] == (byte) 0x8b;
    return zipped ? Unzipped.of(in) : in;
  }

  /**
   * Not the JDK's stream, which silently drops a further member (cat a.gz b.gz) when a pipe pauses
   * before it, and anything else that follows the last one.
   */
  private static final class Unzipped extends ProxyInputStream {
    private final GzipCompressorInputStream gzip;
    private long size;

    private Unzipped(GzipCompressorInputStream gzip) {
      super(gzip);
      this.gzip = gzip;
    }

    static InputStream of(InputStream in) throws IOException {
      try {
        return new Unzipped(
            GzipCompressorInputStream.builder()
                .setInputStream(in)
                .setDecompressConcatenated(true)
                .get());
      } catch (IOException e) {
        throw damaged(e);
      }
    }

    @Override
    protected void afterRead(int count) {
      size += Math.max(count, 0);
    }

    @Override
    protected void beforeRead(int count) throws IOException {
      if (size > FREE_BYTES && size > MAX_RATIO * gzip.getCompressedCount()) {
        throw new TooLarge();
      }
    }

    @Override
    protected void handleIOException(IOException e) throws IOException {
      throw e instanceof TooLarge ? e : damaged(e);
    }

    private static IOException damaged(IOException cause) {
      return new IOException("the gzip data is cut short or damaged", cause);
    }
  }

  private static final class TooLarge extends IOException {
    private static final long serialVersionUID = 1;

    TooLarge() {
      super(
          "the gzip data expands more than %d times, to over %d MB; if that is right, unzip it first"
              .formatted(MAX_RATIO, FREE_BYTES / 1_000_000));
    }
  }

  public static GZIPOutputStream writing(OutputStream out) throws IOException {
    return new GZIPOutputStream(out, BUFFER) {
      {
        def.setLevel(LEVEL);
      }
    };
  }
}
