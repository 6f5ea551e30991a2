package dev.graft.format;

import dev.graft.text.DocumentInfo;
import dev.graft.text.SourceMap;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * One document's text, still to be read.
 *
 * @param line that of its file on which it starts
 * @param original the file's text, if {@code source} leads offsets back to that
 */
record RawText(
    DocumentInfo document, Reader reader, SourceMap source, long line, @Nullable String original) {
  RawText(DocumentInfo document, Reader reader, long line) {
    this(document, reader, SourceMap.NONE, line, null);
  }

  static RawText of(WholeText whole) {
    Input.checkPairs(whole.document().id(), whole.text());
    return new RawText(whole.document(), new StringReader(whole.text()), 1);
  }

  /** The same with its file among the metadata, unless a record has a path of its own. */
  RawText withPath(String file) {
    Map<String, String> metadata = new LinkedHashMap<>(Map.of(DocumentInfo.PATH, file));
    metadata.putAll(document.metadata());
    return new RawText(new DocumentInfo(document.id(), metadata), reader, source, line, original);
  }

  /** The same without the offsets of its sentences, which are annotation and no metadata. */
  RawText withoutBoundaries() {
    if (!document.metadata().getOrDefault(BoundaryReader.FIELD, "").startsWith("[[")) {
      return this;
    }
    Map<String, String> metadata = new LinkedHashMap<>(document.metadata());
    metadata.remove(BoundaryReader.FIELD);
    return new RawText(new DocumentInfo(document.id(), metadata), reader, source, line, original);
  }

  /** The same after a listener has got all of it. */
  RawText announced(Consumer<WholeText> listener) throws IOException {
    String text = IOUtils.toString(reader);
    listener.accept(new WholeText(document, original == null ? text : original));
    return new RawText(document, new StringReader(text), source, line, original);
  }
}
