package dev.graft.tokenize;

import dev.graft.learn.Hashing;
import dev.graft.learn.Lexicon;
import dev.graft.text.Column;
import dev.graft.text.Sentence;

/**
 * What the training data says of a token on its own: its usual part of speech, and whether it has a
 * capital inside a sentence. Without punctuation, little else shows where a sentence starts.
 */
final class TokenLexicon {
  /** Tags are known by their hashes, which are below this. */
  static final int LABELS = 1 << 16;

  /** How much a prior's counts for a word weigh against a new domain's. */
  static final double INERTIA = 4;

  private static final int TAG = 0;
  private static final int CASE = 1;

  private static final int VERB = label("VERB");
  private static final int AUXILIARY = label("AUX");

  private TokenLexicon() {}

  private static int label(String tag) {
    return (int) Hashing.of(tag) & (LABELS - 1);
  }

  static void observe(Sentence sentence, Lexicon.Tally tally) {
    for (int id = 1; id <= sentence.size(); id++) {
      String form = sentence.form(id);
      long word = Hashing.folded(Spans.fold(form), 0, form.length());
      Column column = sentence.has(Column.UPOS, id) ? Column.UPOS : Column.XPOS;
      if (sentence.has(column, id)) {
        tally.add(TAG, word, label(sentence.get(column, id)));
      }
      if (id > 1 && !form.isEmpty()) {
        tally.add(CASE, word, Character.isUpperCase(form.charAt(0)) ? 1 : 0);
      }
    }
  }

  /** A word's most frequent tag, or -1. */
  static int tag(Lexicon lexicon, long word) {
    return lexicon.get(TAG, word).top();
  }

  static boolean isVerb(int tag) {
    return tag == VERB || tag == AUXILIARY;
  }

  /** From 0 for a word that surely has no capital inside a sentence, to 5; -1 if it is unknown. */
  static int capitalisation(Lexicon lexicon, long word) {
    Lexicon.Entry entry = lexicon.get(CASE, word);
    return entry.total == 0 ? -1 : (int) (6 * (entry.count(1) + 0.5) / (entry.total + 1));
  }
}
