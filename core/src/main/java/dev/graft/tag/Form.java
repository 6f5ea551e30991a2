package dev.graft.tag;

import dev.graft.learn.Hashing;

/** A form's spelling, as hashes. */
final class Form {
  /** What stands beyond both ends of a sentence. */
  static final Form NONE = new Form("");

  final String form;

  /** The form with straight quotes, which treebanks mostly have and users' text mostly has not. */
  final String plain;

  /** With its case, but all digits alike, so that a model gives away no number of its data. */
  final long exact;

  /** In lower case, with all digits alike. */
  final long folded;

  final long shape;
  final long ending;

  /** 0 without a capital at the start, 1 with one, 2 with one at the end too. */
  final int capitals;

  Form(String form) {
    this.form = form;
    plain = form.replace('’', '\'').replace('‘', '\'').replace('“', '"').replace('”', '"');
    exact = Hashing.of(Hashing.zeroed(plain));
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
