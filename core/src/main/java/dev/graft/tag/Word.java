package dev.graft.tag;

import dev.graft.learn.Hashing;

/** A form's spelling, as hashes. */
final class Word {
  /** What stands beyond both ends of a sentence. */
  static final Word NONE = new Word("");

  final String form;

  /** The form with straight quotes, which treebanks mostly have and users' text mostly has not. */
  final String plain;

  final long exact;

  /** In lower case, with all digits alike. */
  final long folded;

  final long shape;
  final long ending;

  /** 0 without a capital at the start, 1 with one, 2 with one at the end too. */
  final int capitals;

  Word(String form) {
    this.form = form;
    plain = form.replace('’', '\'').replace('‘', '\'').replace('“', '"').replace('”', '"');
    exact = Hashing.of(plain);
    folded = Hashing.folded(plain, 0, plain.length());
    shape = Hashing.shape(plain);
    ending = suffix(2);
    int last = form.length() - 1;
    if (last < 0 || !Character.isUpperCase(form.charAt(0))) {
      capitals = 0;
    } else {
      capitals = last > 0 && Character.isUpperCase(form.charAt(last)) ? 2 : 1;
    }
  }

  long suffix(int length) {
    return Hashing.folded(plain, Math.max(0, plain.length() - length), plain.length());
  }

  long prefix(int length) {
    return Hashing.folded(plain, 0, Math.min(length, plain.length()));
  }
}
