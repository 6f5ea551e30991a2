package dev.graft.extract;

import dev.graft.format.ParagraphReader;
import dev.graft.text.Sentence;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A document's id, and its metadata in their order. */
public record Document(String id, Map<String, String> metadata) {
  /** The prefix of comments on a whole document, as in UD's GUM: {@code # meta::author = ...}. */
  private static final String METADATA = "# meta::";

  /** The document that starts with a sentence, or null if it goes on with the last one's. */
  static @Nullable Document startedBy(Sentence sentence, @Nullable Sentence last) {
    boolean starts = last == null || !last.origin().file().equals(sentence.origin().file());
    Map<String, String> metadata = new LinkedHashMap<>();
    for (String comment : sentence.comments()) {
      starts |= comment.startsWith("# newdoc");
      int equals = comment.indexOf('=');
      if (comment.startsWith(METADATA) && equals > METADATA.length()) {
        metadata.put(
            comment.substring(METADATA.length(), equals).strip(),
            comment.substring(equals + 1).strip());
      }
    }
    if (!starts) {
      return null;
    }
    String id = sentence.comment("newdoc id");
    return new Document(
        id != null ? id : ParagraphReader.documentId(sentence.origin().file()),
        Collections.unmodifiableMap(metadata));
  }
}
