package dev.graft.text;

/**
 * A bounded piece of raw text that no sentence runs out of: a paragraph, a line, or a part of a
 * very long one. It holds all that is needed to tokenize it on any thread.
 *
 * @param id what the ids of its sentences start with
 * @param offset the code points of its document's text before it
 * @param origin its file, first line and document
 * @param source leads from the document's text to its file
 * @param newDocument whether its document starts here
 * @param newParagraph whether a paragraph starts here
 * @param spaceAfter false only where a piece had to be cut between two visible characters
 */
public record Paragraph(
    String text,
    Kind kind,
    String id,
    long offset,
    Origin origin,
    SourceMap source,
    boolean newDocument,
    boolean newParagraph,
    boolean spaceAfter) {
  /** What is left for the tokenizer to find. */
  public enum Kind {
    /** Running text: sentences and tokens. */
    TEXT,
    /** One sentence: its tokens. */
    SENTENCE,
    /** One sentence with white space between its tokens: nothing. */
    TOKENS
  }

  /** A text that stands alone. */
  public static Paragraph of(String text, Kind kind) {
    return new Paragraph(
        text, kind, "1", 0, new Origin("input", 1), SourceMap.NONE, false, false, true);
  }
}
