package dev.graft.format;

import dev.graft.error.GraftException;
import dev.graft.error.MemoryException;
import dev.graft.format.bytes.StrictReader;
import dev.graft.text.Faults;
import dev.graft.text.Printable;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Hands a whole file to the optional module, and words what goes wrong there. */
final class Extraction {
  private Extraction() {}

  /** Refuses a file that is past its format's limit. */
  static void checkSize(String name, DocumentFormat format, long size) {
    if (size > limit(format)) {
      throw new GraftException(
          "%s: a %s file may have at most %d MB; split it"
              .formatted(name, format, limit(format) >> 20));
    }
  }

  private static int limit(DocumentFormat format) {
    return format.isBinary() ? ProseReader.MAX_BINARY : ProseReader.MAX_MARKUP;
  }

  /**
   * The prose of a file.
   *
   * @param charset null if the file may name its own
   */
  static Prose read(
      String name,
      DocumentFormat format,
      InputStream in,
      @Nullable Charset charset,
      Consumer<String> warnings)
      throws IOException {
    ProseReader reader =
        ServiceLoader.load(ProseReader.class, Extraction.class.getClassLoader())
            .findFirst()
            .orElseThrow(
                () ->
                    new GraftException(
                        "%s: reading %s needs dev.graft:graft-documents on the class path"
                            .formatted(name, format)));
    try {
      byte[] bytes = in.readNBytes(limit(format) + 1);
      checkSize(name, format, bytes.length);
      return read(reader, format, new Bytes(name, bytes, charset), new Prose(name, warnings));
    } catch (OutOfMemoryError e) {
      // All that was allocated for this file is garbage by now, so the others can still be read.
      throw new GraftException(name + ": " + new MemoryException(e).getMessage());
    }
  }

  private static Prose read(ProseReader reader, DocumentFormat format, Bytes content, Prose prose) {
    try {
      reader.read(format, content, prose);
      return prose;
    } catch (GraftException e) {
      throw e;
    } catch (StackOverflowError e) {
      throw prose.failure("its parts are nested too deeply");
    } catch (IOException | RuntimeException e) {
      GraftException failure =
          prose.failure(
              "this %s file is damaged (%s)"
                  .formatted(
                      format.name(),
                      Printable.shortened(
                          Objects.toString(e.getMessage(), "cause unknown")
                              .replaceFirst("^[\\w.]+Exception: ", ""),
                          120)));
      failure.addSuppressed(e);
      throw failure;
    }
  }

  private record Bytes(String name, byte[] bytes, @Nullable Charset charset)
      implements ProseReader.Content {
    @Override
    public String text(@Nullable Charset declared) {
      Charset chosen =
          charset != null ? charset : declared != null ? declared : StandardCharsets.UTF_8;
      try {
        return IOUtils.toString(
            new StrictReader(name, new ByteArrayInputStream(bytes), chosen, Faults.STOP));
      } catch (IOException e) {
        throw Failures.cannot("read", name, e);
      }
    }
  }
}
