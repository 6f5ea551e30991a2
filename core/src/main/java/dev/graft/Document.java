package dev.graft;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A text with its id and metadata, which reach its sentences and facts.
 *
 * @param text that in which the offsets count; for PDF, Word and HTML, the extracted text
 * @param metadata in their order; "path" names the file, where there is one
 */
public record Document(String id, String text, Map<String, String> metadata) {
  public Document {
    metadata = Collections.unmodifiableMap(new LinkedHashMap<>(metadata));
  }

  public Document(String id, String text) {
    this(id, text, Map.of());
  }
}
