package dev.graft.tag;

import dev.graft.learn.Hashing;
import dev.graft.text.Sentence;

/** A sentence's words as hashes. Indexes count from 0, and any index beyond the ends is blank. */
final class Words {
  final Sentence sentence;
  final int size;
  private final String[] forms;
  private final long[] exact;
  private final long[] folded;
  private final long[] shapes;

  Words(Sentence sentence) {
    this.sentence = sentence;
    size = sentence.size();
    forms = new String[size];
    exact = new long[size];
    folded = new long[size];
    shapes = new long[size];
    for (int i = 0; i < size; i++) {
      String form = straighten(sentence.form(i + 1));
      forms[i] = form;
      exact[i] = Hashing.of(form);
      folded[i] = Hashing.folded(form, 0, form.length());
      shapes[i] = Hashing.shape(form);
    }
  }

  /** Treebanks mostly have the typewriter's apostrophe, and users' text the printer's. */
  private static String straighten(String form) {
    return form.length() > 1 ? form.replace('’', '\'') : form;
  }

  private boolean exists(int i) {
    return i >= 0 && i < size;
  }

  String form(int i) {
    return forms[i];
  }

  long exact(int i) {
    return exact[i];
  }

  /** In lower case, with all digits alike. */
  long folded(int i) {
    return exists(i) ? folded[i] : 0;
  }

  long shape(int i) {
    return exists(i) ? shapes[i] : 0;
  }

  long suffix(int i, int length) {
    if (!exists(i)) {
      return 0;
    }
    return Hashing.folded(forms[i], Math.max(0, forms[i].length() - length), forms[i].length());
  }

  long prefix(int i, int length) {
    return Hashing.folded(forms[i], 0, Math.min(length, forms[i].length()));
  }

  /** 0 without a capital at the start, 1 with one, 2 with one at the end too. */
  int capitals(int i) {
    if (!exists(i) || forms[i].isEmpty() || !Character.isUpperCase(forms[i].charAt(0))) {
      return 0;
    }
    int last = forms[i].length() - 1;
    return last > 0 && Character.isUpperCase(forms[i].charAt(last)) ? 2 : 1;
  }
}
