package dev.graft.format.picture;

import dev.graft.text.Column;
import dev.graft.text.Printable;
import dev.graft.text.Sentence;

/** Short, safe texts for output that people read. What is unknown is empty. */
final class Captions {
  private static final int MAX_LENGTH = 40;

  private Captions() {}

  static String of(String text) {
    return Printable.shortened(text, MAX_LENGTH);
  }

  static String of(Sentence sentence, Column column, int id) {
    return sentence.has(column, id) ? of(sentence.get(column, id)) : "";
  }

  static String tag(Sentence sentence, int id) {
    return of(sentence, sentence.has(Column.UPOS, id) ? Column.UPOS : Column.XPOS, id);
  }

  static String probability(float value) {
    return Float.isNaN(value) ? "" : Math.round(100 * value) + "%";
  }
}
