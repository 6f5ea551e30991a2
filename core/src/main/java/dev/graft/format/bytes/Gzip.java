package dev.graft.format.bytes;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;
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
    private final Zipped zipped;
    private final GzipCompressorInputStream gzip;
    private long size;

    private Unzipped(Zipped zipped, GzipCompressorInputStream gzip) {
      super(gzip);
      this.zipped = zipped;
      this.gzip = gzip;
    }

    static InputStream of(InputStream in) throws IOException {
      Zipped zipped = new Zipped(in);
      try {
        return new Unzipped(
            zipped,
            GzipCompressorInputStream.builder()
                .setInputStream(zipped)
                .setDecompressConcatenated(true)
                .get());
      } catch (IOException e) {
        throw zipped.blame(e);
      }
    }

    @Override
    protected void afterRead(int count) throws IOException {
      size += Math.max(count, 0);
      if (isTooLarge()) {
        throw new ZipException(
            "the gzip data expands more than %d times, to over %d MB; if that is right, unzip it first"
                .formatted(MAX_RATIO, FREE_BYTES / 1_000_000));
      }
    }

    private boolean isTooLarge() {
      return size > FREE_BYTES && size > MAX_RATIO * gzip.getCompressedCount();
    }

    @Override
    protected void handleIOException(IOException e) throws IOException {
      throw isTooLarge() ? e : zipped.blame(e);
    }
  }

  /** Tells a failure of the disk or the network, which a cluster retries, from bad data. */
  private static final class Zipped extends ProxyInputStream {
    private boolean failed;

    Zipped(InputStream in) {
      super(in);
    }

    @Override
    protected void handleIOException(IOException e) throws IOException {
      failed = true;
      throw e;
    }

    IOException blame(IOException e) {
      return failed ? e : new ZipException("the gzip data is cut short or damaged");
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
