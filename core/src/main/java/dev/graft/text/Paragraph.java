package dev.graft.text;

/**
 * A bounded piece of raw text that no sentence runs out of: a paragraph, a line, or a part of a
 * very long one. It holds all that is needed to tokenize it on any thread.
 *
 * @param id what the ids of its sentences start with
 * @param offset the code points of source text before it
 * @param origin its file and first line
 * @param document the id of the document that starts here, or "" if none does
 * @param newParagraph whether a paragraph starts here
 * @param spaceAfter false only where a piece had to be cut between two visible characters
 */
public record Paragraph(
    String text,
    Kind kind,
    String id,
    long offset,
    Origin origin,
    String document,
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
    return new Paragraph(text, kind, "1", 0, new Origin("input", 1), "", false, true);
  }
}
