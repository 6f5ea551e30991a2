package dev.graft.tag;

import dev.graft.learn.Hashing;
import dev.graft.learn.linear.FeatureBuffer;
import dev.graft.tag.Lexicon.Entry;
import org.jspecify.annotations.Nullable;

/** What tells a word's class: its spelling, its neighbours, and what the lexicon says of both. */
final class ClassFeatures {
  // The lexicon's templates.
  private static final int EXACT = 0;
  private static final int FOLDED = 1;
  private static final int ENDING = 2;

  /** A word that was seen this often keeps to the classes that it was seen with. */
  private static final int FREQUENT = 60;

  /** A word that was seen less often than this is also judged by its spelling and relatives. */
  private static final int RARE = 8;

  private static final int MARGIN = 3;

  private final Words words;
  private final Lexicon lexicon;
  private final WordClasses classes;
  private final Entry[] exact;
  private final Entry[] folded;

  // With a margin at both ends: each word's ambiguity class, likeliest class and its coarse tag.
  private final int[] ambiguity;
  private final int[] guess;
  private final int[] coarse;

  /** How much of the sentence has capitals, which tells how much a capital means. */
  private final int style;

  ClassFeatures(Words words, Lexicon lexicon, WordClasses classes) {
    this.words = words;
    this.lexicon = lexicon;
    this.classes = classes;
    exact = new Entry[words.size];
    folded = new Entry[words.size];
    ambiguity = new int[words.size + 2 * MARGIN];
    guess = new int[ambiguity.length];
    coarse = new int[ambiguity.length];
    int capitalised = 0;
    for (int i = 0; i < words.size; i++) {
      exact[i] = lexicon.get(EXACT, words.exact(i));
      folded[i] = lexicon.get(FOLDED, words.folded(i));
      Entry best = exact[i].total > 0 ? exact[i] : folded[i];
      boolean known = best.total > 0;
      best = known ? best : lexicon.get(ENDING, ending(words, i));
      ambiguity[MARGIN + i] = known ? best.signature : best.top() + 2;
      guess[MARGIN + i] = best.top() + 2;
      coarse[MARGIN + i] = classes.coarse(best.top()) + 2;
      capitalised += words.capitals(i) > 0 ? 1 : 0;
    }
    style = capitalised == 0 ? 0 : 1 + 3 * capitalised / (words.size + 1);
  }

  private static long ending(Words words, int i) {
    return Hashing.mix(words.shape(i), words.capitals(i) > 0 ? 0 : words.suffix(i, 2));
  }

  static void observe(Words words, int i, int label, Lexicon.Tally tally) {
    tally.add(EXACT, words.exact(i), label);
    tally.add(FOLDED, words.folded(i), label);
    if (words.form(i).length() > 4) {
      tally.add(ENDING, ending(words, i), label);
    }
  }

  /** The classes that a word may have, or null for any. */
  int @Nullable [] candidates(int i) {
    return exact[i].total >= FREQUENT ? folded[i].labels : null;
  }

  void describe(int i, FeatureBuffer features) {
    describeWord(i, features);
    describeContext(i, features);
    if (exact[i].total < RARE) {
      describeRareWord(i, features);
    }
  }

  private void describeWord(int i, FeatureBuffer features) {
    long shape = words.shape(i);
    int capitals = words.capitals(i);
    int frequency = Math.min(32 - Integer.numberOfLeadingZeros(exact[i].total), 4);
    // An unknown word's own weights would only learn its one training sentence by heart.
    if (folded[i].total > 0) {
      features.add(0, words.folded(i));
      features.add(1, words.folded(i), words.folded(i - 1));
      features.add(2, words.folded(i), words.folded(i + 1));
      features.add(3, words.folded(i), coarse[MARGIN + i - 1]);
      features.add(4, words.folded(i), guess[MARGIN + i + 1]);
      features.add(5, words.folded(i), coarse[MARGIN + i + 1], coarse[MARGIN + i + 2]);
    }
    features.add(6, exact[i].signature);
    features.add(7, exact[i].top(), frequency);
    features.add(8, folded[i].signature, capitals);
    for (int k = 0; k < Math.min(folded[i].labels.length, 4); k++) {
      features.add(9, folded[i].labels[k], 4L * folded[i].counts[k] / (folded[i].total + 1));
    }
    features.add(10, shape, i == 0 ? 1 : 0, frequency);
    features.add(11, capitals, style, i == 0 ? 1 : 0);
    features.add(12, words.suffix(i, 2));
    features.add(13, words.suffix(i, 3));
  }

  private void describeContext(int i, FeatureBuffer features) {
    int at = MARGIN + i;
    int own = ambiguity[at];
    features.add(20, words.folded(i - 1));
    features.add(21, words.folded(i + 1));
    features.add(22, words.folded(i - 2));
    features.add(23, words.folded(i + 2));
    features.add(24, ambiguity[at - 1]);
    features.add(25, ambiguity[at + 1]);
    features.add(26, guess[at - 2], guess[at - 1]);
    features.add(27, guess[at + 1], guess[at + 2]);
    features.add(28, guess[at - 1], guess[at + 1]);
    features.add(29, own, guess[at - 1]);
    features.add(30, own, guess[at + 1]);
    features.add(31, own, coarse[at - 1], coarse[at + 1]);
    features.add(32, coarse[at + 1], coarse[at + 2], coarse[at + 3]);
    features.add(33, words.folded(i - 1), coarse[at - 2]);
    features.add(34, words.shape(i - 1), words.shape(i), words.shape(i + 1));
    features.add(35, words.suffix(i - 1, 2));
    features.add(36, words.suffix(i + 1, 2));
    features.add(37, guess[at], words.folded(i - 1));
    features.add(38, guess[at], words.folded(i + 1));
  }

  private void describeRareWord(int i, FeatureBuffer features) {
    String form = words.form(i);
    int capitals = words.capitals(i);
    features.add(50, words.suffix(i, 1), capitals);
    features.add(51, words.suffix(i, 2), capitals);
    features.add(52, words.suffix(i, 4));
    features.add(53, words.suffix(i, 5));
    for (int length = 1; length <= 4; length++) {
      features.add(53 + length, words.prefix(i, length));
    }
    features.add(58, Math.min(form.length(), 12), capitals);
    features.add(59, folded[i].top(), capitals, i == 0 ? -1 : style);
    features.add(60, words.shape(i), guess[MARGIN + i - 1]);
    features.add(61, words.shape(i), guess[MARGIN + i + 1]);
    // Known words inside this one: "walk" in "walked", "known" in "unknown".
    for (int cut = 1; cut <= 4 && cut + 3 <= form.length(); cut++) {
      Entry stem = lexicon.get(FOLDED, words.prefix(i, form.length() - cut));
      if (stem.total > 0) {
        features.add(62, words.suffix(i, cut), stem.top());
      }
    }
    for (int length = Math.min(form.length() - 2, 12); length >= 4; length--) {
      Entry head = lexicon.get(FOLDED, words.suffix(i, length));
      if (head.total > 0) {
        features.add(63, head.top(), capitals);
        break;
      }
    }
  }
}
