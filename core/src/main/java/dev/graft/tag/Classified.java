package dev.graft.tag;

/** A sentence's words with their classes. */
final class Classified {
  private final Words words;
  private final WordClasses classes;
  private final int[] ids;

  Classified(Words words, WordClasses classes, int[] ids) {
    this.words = words;
    this.classes = classes;
    this.ids = ids;
  }

  Words words() {
    return words;
  }

  /** A word's class; -1 beyond the sentence. */
  int id(int i) {
    return i >= 0 && i < ids.length ? ids[i] : -1;
  }

  int coarse(int i) {
    return classes.coarse(id(i));
  }

  long fine(int i) {
    return classes.fine(ids[i]);
  }
}
