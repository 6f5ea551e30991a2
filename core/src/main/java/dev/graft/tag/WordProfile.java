package dev.graft.tag;

import dev.graft.learn.Hashing;
import dev.graft.learn.Lexicon;
import dev.graft.learn.Lexicon.Entry;
import dev.graft.learn.linear.FeatureBuffer;
import org.jspecify.annotations.Nullable;

/** What spelling and the lexicon tell of a word's class, wherever it stands. */
final class WordProfile {
  static final WordProfile NONE =
      new WordProfile(Form.NONE, WordUsage.NONE, Entry.NONE, Entry.NONE, -2, -2);

  // The lexicon's templates.
  private static final int EXACT = 0;
  private static final int FOLDED = 1;
  private static final int ENDING = 2;

  /** A word that was seen this often keeps to the classes that it was seen with. */
  private static final int FREQUENT = 40;

  /** The same for a word that always had one class. */
  private static final int SURE = 20;

  /** A word that was seen less often than this is also judged by its affixes and relatives. */
  private static final int RARE = 8;

  final Form word;
  final WordUsage usage;

  /** The likeliest class and its coarse tag, or negative numbers. */
  final int guess;

  final int coarse;

  /** How often the word was seen, in any case. */
  final int count;

  /** The number of bits in the count for this very form, up to 4. */
  final int frequency;

  final Entry folded;
  private final Entry exact;

  private WordProfile(
      Form word, WordUsage usage, Entry exact, Entry folded, int guess, int coarse) {
    this.word = word;
    this.usage = usage;
    this.exact = exact;
    this.folded = folded;
    this.guess = guess;
    this.coarse = coarse;
    count = folded.total;
    frequency = Math.min(Integer.SIZE - Integer.numberOfLeadingZeros(exact.total), 4);
  }

  static WordProfile of(Form word, WordUsage usage, Lexicon lexicon, WordClasses classes) {
    Entry exact = lexicon.get(EXACT, word.exact);
    Entry folded = lexicon.get(FOLDED, word.folded);
    int guess = exact.total > 0 ? exact.top() : folded.top();
    return guess < 0
        ? unknown(word, usage, lexicon, classes)
        : new WordProfile(word, usage, exact, folded, guess, classes.coarse(guess));
  }

  /** The profile that a word would have if the lexicon lacked it. */
  static WordProfile unknown(Form word, WordUsage usage, Lexicon lexicon, WordClasses classes) {
    int guess = lexicon.get(ENDING, ending(word)).top();
    return new WordProfile(word, usage, Entry.NONE, Entry.NONE, guess, classes.coarse(guess));
  }

  private static long ending(Form word) {
    return Hashing.mix(word.shape, word.capitals > 0 ? 0 : word.ending);
  }

  static void observe(Form word, int label, Lexicon.Tally tally) {
    tally.add(EXACT, word.exact, label);
    tally.add(FOLDED, word.folded, label);
    if (word.form.length() > 4) {
      tally.add(ENDING, ending(word), label);
    }
  }

  boolean isRare() {
    return exact.total < RARE;
  }

  /** The classes that the word may have, or null for any. */
  int @Nullable [] candidates() {
    if (exact.total >= FREQUENT) {
      return exact.likely.length == 1 || count == 0 ? exact.likely : folded.likely;
    }
    return exact.total >= SURE && folded.labels.length == 1 ? folded.labels : null;
  }

  /** Adds the features that do not depend on the context. Templates 20 to 59 are those that do. */
  void describe(Lexicon lexicon, FeatureBuffer features) {
    // An unknown word's own weights would only learn its one training sentence by heart.
    if (count > 0) {
      features.add(0, word.folded);
    }
    features.add(1, exact.signature);
    features.add(2, exact.top(), frequency);
    features.add(3, folded.signature, word.capitals);
    for (int k = 0; k < Math.min(folded.labels.length, 4); k++) {
      features.add(4, folded.labels[k], 4L * folded.counts[k] / (count + 1));
    }
    features.add(5, word.shape, frequency);
    features.add(6, word.ending);
    features.add(7, word.suffix(3));
    if (isRare()) {
      describeSpelling(lexicon, features);
    }
    if (usage.isKnown()) {
      features.add(60, usage.broad());
      features.add(61, usage.narrow());
      features.add(62, usage.broad(), word.suffix(1));
      features.add(63, usage.capitals(), word.capitals);
      features.add(64, isRare() ? usage.guess() : -1);
    }
  }

  private void describeSpelling(Lexicon lexicon, FeatureBuffer features) {
    int length = word.form.length();
    features.add(8, word.suffix(1), word.capitals);
    features.add(9, word.ending, word.capitals);
    features.add(10, word.suffix(4));
    features.add(11, word.suffix(5));
    for (int prefix = 1; prefix <= 4; prefix++) {
      features.add(11 + prefix, word.prefix(prefix));
    }
    features.add(16, Math.min(length, 12), word.capitals);
    // Known words inside this one: "walk" in "walked", "known" in "unknown".
    for (int cut = 1; cut <= 4 && cut + 3 <= length; cut++) {
      Entry stem = lexicon.get(FOLDED, word.prefix(length - cut));
      if (stem.total > 0) {
        features.add(17, word.suffix(cut), stem.top());
      }
    }
    for (int rest = Math.min(length - 2, 12); rest >= 4; rest--) {
      Entry head = lexicon.get(FOLDED, word.suffix(rest));
      if (head.total > 0) {
        features.add(18, head.top(), word.capitals);
        break;
      }
    }
  }
}
