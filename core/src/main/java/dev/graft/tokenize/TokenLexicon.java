package dev.graft.tokenize;

import dev.graft.learn.Hashing;
import dev.graft.learn.Lexicon;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.util.List;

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

  private static final int STOP = 2;
  private static final int EDGE = 3;
  private static final int FINITE = 4;
  private static final int SPELLING = 5;

  // What follows a word: mostly no full stop, or mostly its own; between them, too little is known.
  static final int UNKNOWN = 0;
  static final int BARE = 1;
  static final int STOPPED = 2;
  static final int MIXED = 3;
  static final int ABBREVIATED = 4;

  private static final int VERB = label("VERB");
  private static final int AUXILIARY = label("AUX");

  private static final int ADPOSITION = label("ADP");
  private static final int DETERMINER = label("DET");
  private static final int CONJUNCTION = label("CCONJ");
  private static final int SUBORDINATOR = label("SCONJ");
  private static final int PARTICLE = label("PART");
  private static final int PRONOUN = label("PRON");
  private static final int PUNCTUATION = label("PUNCT");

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

  /** Counts what a paragraph shows of its words whatever its tokens are, as version 2 does. */
  static void observe(GoldText gold, Lexicon.Tally tally) {
    Spans words = Spans.words(gold.text.toString());
    boolean starts = true;
    for (int i = 0; i < words.size(); i++) {
      long word = words.word(i);
      int next = i + 1 < words.size() ? words.start(i + 1) : words.text.length();
      boolean ends = gold.endsBetween(words.end(i), next);
      boolean stop = words.text.startsWith(".", words.end(i));
      tally.add(STOP, word, !stop ? 0 : ends ? 1 : 2);
      tally.add(EDGE, word, starts ? 1 : ends ? 2 : 0);
      if (!starts && !gold.isInCapitals(words.start(i))) {
        tally.add(SPELLING, word, Truecaser.casing(words, i));
        if (!gold.hasTokens) {
          tally.add(CASE, word, words.kind(i) == 'A' ? 1 : 0);
        }
      }
      starts = ends;
    }
    for (Sentence sentence : gold.hasTokens ? gold.sentences : List.<Sentence>of()) {
      observe(sentence, tally);
      for (int id = 1; id <= sentence.size(); id++) {
        String form = Spans.fold(sentence.form(id));
        if (sentence.get(Column.FEATS, id).contains("VerbForm=")) {
          tally.add(
              FINITE,
              Hashing.folded(form, 0, form.length()),
              sentence.get(Column.FEATS, id).contains("VerbForm=Fin") ? 1 : 0);
        }
      }
    }
  }

  /** One of the constants from {@link #UNKNOWN} to {@link #ABBREVIATED}. */
  static int stop(Lexicon lexicon, long word) {
    Lexicon.Entry entry = lexicon.get(STOP, word);
    int own = entry.count(2);
    if (own > 0) {
      return own > entry.count(0) ? ABBREVIATED : 20 * own > entry.total ? MIXED : BARE;
    }
    return entry.total == 0 ? UNKNOWN : entry.count(0) > 0 ? BARE : STOPPED;
  }

  /** From 0 to 6, how often a word starts a sentence; or with {@code last}, ends one. */
  static int edge(Lexicon lexicon, long word, boolean last) {
    Lexicon.Entry entry = lexicon.get(EDGE, word);
    double share = (entry.count(last ? 2 : 1) + 0.1) / (entry.total + 1.5);
    return entry.total == 0 ? -1 : (int) Math.max(0, 7 + Math.getExponent(share));
  }

  /** Whether a word is mostly a finite verb. */
  static boolean isFinite(Lexicon lexicon, long word) {
    return lexicon.get(FINITE, word).top() == 1;
  }

  /** How often a word has each {@link Truecaser#casing} inside a sentence. */
  static Lexicon.Entry casings(Lexicon lexicon, long word) {
    return lexicon.get(SPELLING, word);
  }

  /** A word's most frequent tag, or -1. */
  static int tag(Lexicon lexicon, long word) {
    return lexicon.get(TAG, word).top();
  }

  /** Whether a word of this class asks for another after it. */
  static boolean isOpener(int tag) {
    return tag == ADPOSITION
        || tag == DETERMINER
        || tag == CONJUNCTION
        || tag == SUBORDINATOR
        || tag == PARTICLE
        || tag == AUXILIARY;
  }

  /** Whether a word of this class may follow a pronoun that is an object, and seldom any other. */
  static boolean followsObject(int tag) {
    return tag == ADPOSITION
        || tag == DETERMINER
        || tag == CONJUNCTION
        || tag == PARTICLE
        || tag == PUNCTUATION;
  }

  static boolean isConjunction(int tag) {
    return tag == CONJUNCTION;
  }

  static boolean isPronoun(int tag) {
    return tag == PRONOUN;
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
