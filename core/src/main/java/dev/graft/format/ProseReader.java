package dev.graft.format;

import java.io.IOException;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Finds the prose of documents; {@code graft-documents} provides it. */
public interface ProseReader {
  /** The most bytes of a PDF or Word file. */
  int MAX_BINARY = 256 << 20;

  /** The most bytes of an HTML or Markdown file. */
  int MAX_MARKUP = 64 << 20;

  /** A whole file in memory. */
  interface Content {
    byte[] bytes();

    /**
     * The text, in the encoding that the file declares unless its user or its first bytes name one.
     */
    String text(@Nullable Charset declared);
  }

  /** Reads the content and nothing else. Any other exception than Graft's means a damaged file. */
  void read(DocumentFormat format, Content content, Prose prose) throws IOException;
}
