package dev.graft.bench.sweep;

import java.util.Locale;

/** The size and shape of an input. The last two have as many words as the usual one. */
enum Shape {
  SMALL,
  USUAL,
  TENFOLD,
  /** Sentences of a thousand words. */
  LONG,
  /** A file for each sentence. */
  FILES;

  static final int PAGE = 300;

  int words(int usual) {
    return this == SMALL ? PAGE : this == TENFOLD ? 10 * usual : usual;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
