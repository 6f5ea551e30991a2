package dev.graft.tag;

import dev.graft.text.Column;
import dev.graft.text.Sentence;

/** A sentence's words with their classes. Indexes count from 0, and may lie beyond its ends. */
final class Classified {
  final Sentence sentence;
  final int size;
  private final WordProfile[] profiles;
  private final WordClasses classes;
  private final int[] ids;

  Classified(Sentence sentence, WordProfile[] profiles, WordClasses classes, int[] ids) {
    this.sentence = sentence;
    this.profiles = profiles;
    this.classes = classes;
    this.ids = ids;
    size = ids.length;
  }

  Form word(int i) {
    return i >= 0 && i < size ? profiles[i].word : Form.NONE;
  }

  int id(int i) {
    return i >= 0 && i < size ? ids[i] : -1;
  }

  /** The words' UPOS or XPOS. */
  String[] column(Column column) {
    String[] values = new String[size];
    for (int i = 0; i < size; i++) {
      values[i] = classes.value(ids[i], column);
    }
    return values;
  }

  String upos(int i) {
    return classes.value(ids[i], Column.UPOS);
  }

  /** Its XPOS, which in English tells "found" from its namesake. */
  String tag(int i) {
    return classes.value(ids[i], Column.XPOS);
  }

  int coarse(int i) {
    return classes.coarse(id(i));
  }

  long fine(int i) {
    return classes.fine(ids[i]);
  }
}
