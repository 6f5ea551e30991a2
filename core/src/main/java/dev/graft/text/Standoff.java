package dev.graft.text;

import dev.graft.error.DataException;
import java.util.List;

/**
 * A text with predicates and arguments marked by their offsets, and no tokens or tree.
 *
 * @param oneSentence whether the text is one sentence, and not running text
 * @param unattached the marked spans that belong to no predicate
 */
public record Standoff(
    String id,
    String text,
    boolean oneSentence,
    List<Event> events,
    List<Stretch> unattached,
    Origin origin) {
  /**
   * A labelled part of the text, in code points with the end excluded.
   *
   * @param line the line of the file that marks it
   */
  public record Stretch(String label, int start, int end, long line) {}

  /** A predicate, labelled with its roleset, and its arguments, labelled with their roles. */
  public record Event(Stretch predicate, List<Stretch> arguments) {}

  /** The text as a tokenizer takes it. */
  public Paragraph paragraph() {
    Paragraph.Kind kind = oneSentence ? Paragraph.Kind.SENTENCE : Paragraph.Kind.TEXT;
    return new Paragraph(text, kind, id, 0, origin, SourceMap.NONE, false, false, true);
  }

  public String text(Stretch stretch) {
    int from = text.offsetByCodePoints(0, stretch.start);
    return text.substring(from, text.offsetByCodePoints(from, stretch.end - stretch.start));
  }

  public DataException error(Stretch stretch, String cause) {
    return new DataException(
        origin.file(), stretch.line, Printable.quote(text(stretch)) + " " + cause);
  }
}
