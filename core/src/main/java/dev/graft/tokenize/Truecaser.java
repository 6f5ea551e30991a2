package dev.graft.tokenize;

import dev.graft.learn.Hashing;
import dev.graft.learn.Lexicon;
import dev.graft.learn.linear.Chain;
import dev.graft.learn.linear.FeatureBuffer;
import dev.graft.learn.linear.LinearModel;
import dev.graft.text.Spacing;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.List;

/**
 * Gives a passage in capitals its likely spelling, word by word from left to right (Lita et al.
 * 2003). Models have learnt that a capital means a name.
 */
final class Truecaser {
  static final int LABELS = 3;

  private static final int LOWER = 0;
  private static final int CAPITAL = 1;
  private static final int UPPER = 2;
  private static final int[] ANY = {CAPITAL, LOWER, UPPER};

  /** Fewer words in capitals, among others that are not, may well be acronyms. */
  private static final int SHORTEST_RUN = 3;

  /** Such a run has more letters than this. */
  static final int FEWEST_CAPITALS = 2 * SHORTEST_RUN - 1;

  /** A name in lower case misleads the tagger more than a noun with a capital does. */
  private static final float NAME_MARGIN = 0.3f;

  private static final int LONGEST_ADDRESS = 100;

  private final Spans words;
  private final WordKnowledge vocabulary;

  private Truecaser(Spans words, WordKnowledge vocabulary) {
    this.words = words;
    this.vocabulary = vocabulary;
  }

  static int casing(Spans words, int i) {
    if (words.kind(i) != 'A') {
      return LOWER;
    }
    return words.length(i) > 1 && Character.isUpperCase(words.text.charAt(words.end(i) - 1))
        ? UPPER
        : CAPITAL;
  }

  /**
   * Whether a text has capitals in a row, or nothing else, and so is no example of ordinary
   * spelling.
   */
  static boolean isShouted(String text) {
    int capitals = 0;
    int runs = 0;
    boolean lower = false;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if ((c >= 'a' && c <= 'z') || (c > 0x7f && Character.isLowerCase(c))) {
        lower = true;
        runs = 0;
      } else if (c > ' ' && Character.isUpperCase(c)) {
        capitals++;
        runs += i == 0 || !Character.isLetter(text.charAt(i - 1)) ? 1 : 0;
        if (runs >= SHORTEST_RUN) {
          return true;
        }
      }
    }
    return !lower && capitals > 1;
  }

  /** A quick test, which most text fails. Single letters, as in "A, B, C", make no passage. */
  private static boolean mayHavePassage(String text) {
    int capitals = 0;
    int words = 0;
    int length = 0;
    boolean lower = false;
    char[] chars = text.toCharArray();
    for (int i = 0; i < chars.length && words < SHORTEST_RUN; i++) {
      char c = chars[i];
      if (c < 0x80 ? c >= 'a' && c <= 'z' : Character.isLowerCase(c)) {
        lower = true;
        words = 0;
        length = 0;
      } else if (c < 0x80 ? c >= 'A' && c <= 'Z' : Character.isLetter(c)) {
        capitals += Character.isUpperCase(c) ? 1 : 0;
        words += ++length == 2 ? 1 : 0;
      } else {
        length = 0;
      }
    }
    return words >= SHORTEST_RUN || (!lower && capitals > 1);
  }

  /** The text with its passages in capitals respelt, character for character. */
  static String apply(String text, WordKnowledge vocabulary, LinearModel model) {
    if (model.labels() == 0 || !mayHavePassage(text)) {
      return text;
    }
    Spans words = Spans.words(text);
    Truecaser caser = new Truecaser(words, vocabulary);
    Chooser chooser = Chooser.of(model);
    char[] chars = text.toCharArray();
    for (int from = 0, to = 0; from < words.size(); from = ++to) {
      while (to < words.size() && !hasLowerCase(words, to)) {
        to++;
      }
      if (caser.isPassage(from, to)) {
        caser.respell(from, to, chooser, chars);
      }
    }
    return new String(chars);
  }

  private static boolean hasLowerCase(Spans words, int i) {
    for (int at = words.start(i); at < words.end(i); at++) {
      if (Character.isLowerCase(words.text.charAt(at))) {
        return true;
      }
    }
    return false;
  }

  /** Makes an example of each word of a text that has its own spelling. */
  static void teach(String text, WordKnowledge vocabulary, List<Chain> examples) {
    Spans words = Spans.words(text);
    Int2IntMap gold = new Int2IntOpenHashMap();
    for (int i = 0; i < words.size(); i++) {
      gold.put(words.start(i), casing(words, i));
    }
    new Truecaser(words, vocabulary)
        .respell(0, words.size(), Chooser.oracle(gold::get, examples), text.toCharArray());
  }

  private boolean isPassage(int from, int to) {
    int letters = 0;
    int common = 0;
    for (int i = from; i < to; i++) {
      if (words.kind(i) == 'A' && words.length(i) > 1) {
        letters++;
        common +=
            vocabulary.isCommon(words.word(i)) && !vocabulary.isAbbreviation(words.word(i)) ? 1 : 0;
      }
    }
    return to - from == words.size() || (letters >= SHORTEST_RUN && 2 * common >= letters);
  }

  private void respell(int from, int to, Chooser chooser, char[] chars) {
    int last = from == 0 ? -1 : casing(words, from - 1);
    int before = -1;
    for (int i = from; i < to; i++) {
      int casing = -1;
      if (words.kind(i) != '0') {
        describe(i, last, before, chooser.begin());
        casing = chooser.favour(words.start(i), ANY, NAME_MARGIN);
        casing = isInAddress(i) ? LOWER : casing;
        for (int at = words.start(i) + casing; casing != UPPER && at < words.end(i); at++) {
          chars[at] = Character.toLowerCase(chars[at]);
        }
      }
      before = last;
      last = casing;
    }
  }

  private boolean isInAddress(int i) {
    int from = words.start(i);
    int to = words.end(i);
    while (from > Math.max(0, words.start(i) - LONGEST_ADDRESS)
        && !Spacing.isSpace(words.text.charAt(from - 1))) {
      from--;
    }
    while (to < Math.min(words.text.length(), words.end(i) + LONGEST_ADDRESS)
        && !Spacing.isSpace(words.text.charAt(to))) {
      to++;
    }
    String chunk = words.folded.substring(from, to);
    return chunk.contains("@") || chunk.contains("://") || chunk.contains("www.");
  }

  /** The signs before a word; one value stands for all that end a sentence. */
  private long gap(int i) {
    if (i <= 0 || i >= words.size()) {
      return 0;
    }
    long hash = 1;
    for (int at = words.end(i - 1); at < words.start(i); at++) {
      char c = words.folded.charAt(at);
      boolean initial = words.length(i - 1) == 1 || vocabulary.isAbbreviation(words.word(i - 1));
      if (".!?".indexOf(c) >= 0
          && Spacing.isSpace(words.text.charAt(at + 1))
          && (c != '.' || !initial)) {
        return 0;
      }
      hash = Hashing.mix(hash, Spacing.isSpace(c) ? ' ' : c);
    }
    return hash;
  }

  /** A word's usual casing, how sure that is, and what the word list says. */
  private long usual(int i) {
    if (i < 0 || i >= words.size() || words.kind(i) == '0') {
      return -1;
    }
    Lexicon.Entry seen = TokenLexicon.casings(vocabulary.lexicon(), words.word(i));
    int sure = seen.total == 0 ? 0 : (int) (5.0 * seen.counts[0] / (seen.total + 1));
    return (8L * (seen.top() + 1) + sure) * 4 + vocabulary.dictionary().kind(words.word(i));
  }

  private void describe(int i, int last, int before, FeatureBuffer features) {
    long word = words.word(i);
    long usual = usual(i);
    long gap = gap(i);
    long after = gap(i + 1);
    int starts = gap == 0 ? 1 : 0;
    int tagBefore = TokenLexicon.tag(vocabulary.lexicon(), words.word(i - 1));
    int tagAfter = TokenLexicon.tag(vocabulary.lexicon(), words.word(i + 1));
    int length = Math.min(words.length(i), 7);
    int vowels = (int) words.form(i).chars().filter(c -> "aeiouyAEIOUY".indexOf(c) >= 0).count();
    features.add(0, starts);
    features.add(1, word, starts);
    features.add(2, usual, starts);
    features.add(3, usual, gap, last);
    features.add(4, usual / 32, last, before, starts);
    features.add(5, usual, usual(i + 1), after);
    features.add(6, usual, usual(i - 1), starts);
    features.add(7, word, words.word(i + 1));
    features.add(8, word, words.word(i - 1), starts);
    features.add(9, usual / 32, words.word(i - 1), starts);
    features.add(10, usual / 32, words.word(i + 1), starts);
    features.add(11, usual, tagBefore, tagAfter, starts);
    features.add(12, usual, length, Math.min(vowels, 3), starts);
    features.add(13, usual / 32, words.suffix(i, 2), starts);
    features.add(14, usual / 32, words.suffix(i, 3), starts);
    features.add(15, usual / 32, gap, after);
    features.add(16, word, last, starts);
    features.add(17, usual, Math.min(words.size(), 5), starts);
  }
}
