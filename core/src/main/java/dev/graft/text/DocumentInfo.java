package dev.graft.text;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A document's id, and its metadata in their order. Both fit on a comment's line. */
public record DocumentInfo(String id, Map<String, String> metadata) {
  /** The key of the metadata that names the document's file. */
  public static final String PATH = "path";

  /** The comment that gives the page on which a sentence starts. */
  public static final String PAGE = "page";

  /** The prefix of comments on a whole document, as in UD's GUM: {@code # meta::author = ...}. */
  private static final String METADATA = "# meta::";

  public DocumentInfo {
    id = oneLine(id);
    Map<String, String> own = new LinkedHashMap<>();
    metadata.forEach((key, value) -> own.put(oneLine(key).replace('=', '_'), oneLine(value)));
    metadata = Collections.unmodifiableMap(own);
  }

  private static String oneLine(String text) {
    StringBuilder line = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c >= ' ' && Spacing.lineEnds(' ', c) == 0) {
        line.append(c);
      } else if (c != '\n' || i == 0 || text.charAt(i - 1) != '\r') {
        line.append(' ');
      }
    }
    return line.toString().strip();
  }

  /** The comments of its first sentence. */
  public List<String> comments() {
    List<String> comments = new ArrayList<>(List.of("# newdoc id = " + id));
    metadata.forEach((key, value) -> comments.add((METADATA + key + " = " + value).strip()));
    return comments;
  }

  /** Whether a sentence's comments start a document. */
  public static boolean startsAt(Sentence sentence) {
    for (String comment : sentence.comments()) {
      if (comment.startsWith("# newdoc")) {
        return true;
      }
    }
    return false;
  }

  /** The document that a sentence's comments describe, under this id if they give none. */
  public static DocumentInfo describedBy(Sentence sentence, String otherwise) {
    Map<String, String> metadata = new LinkedHashMap<>();
    for (String comment : sentence.comments()) {
      int equals = comment.indexOf('=');
      if (comment.startsWith(METADATA) && equals > METADATA.length()) {
        metadata.put(comment.substring(METADATA.length(), equals), comment.substring(equals + 1));
      }
    }
    return new DocumentInfo(
        Objects.requireNonNullElse(sentence.comment("newdoc id"), otherwise), metadata);
  }

  /**
   * A sentence that is taken out of its document, with the comments that lead back to it. Without
   * metadata, the sentence's id says as much.
   */
  public static Sentence cited(Sentence sentence) {
    DocumentInfo document = sentence.origin().document();
    if (document == null || document.metadata.isEmpty() || startsAt(sentence)) {
      return sentence;
    }
    List<String> comments = document.comments();
    comments.addAll(sentence.comments());
    return sentence.toBuilder().comments(comments).build();
  }

  /** The page on which a sentence starts, or 0 if that is unknown. */
  public static int page(Sentence sentence) {
    String page = sentence.comment(PAGE);
    return page != null && page.matches("[0-9]{1,9}") ? Integer.parseInt(page) : 0;
  }
}
