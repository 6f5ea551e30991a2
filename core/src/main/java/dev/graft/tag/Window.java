package dev.graft.tag;

import dev.graft.learn.linear.FeatureBuffer;

/** What its place in a sentence tells of a word's class. */
final class Window {
  private static final int LONGEST_NAME = 4;

  private final WordProfile[] profiles;

  /** How much of the sentence has capitals, which tells how much a capital means. */
  private final int style;

  Window(WordProfile[] profiles) {
    this.profiles = profiles;
    int capitalised = 0;
    for (WordProfile profile : profiles) {
      capitalised += profile.word.capitals > 0 ? 1 : 0;
    }
    style = capitalised == 0 ? 0 : 1 + 3 * capitalised / (profiles.length + 1);
  }

  private WordProfile at(int i) {
    return i >= 0 && i < profiles.length ? profiles[i] : WordProfile.NONE;
  }

  /** Adds word {@code i}'s features, with templates from 20 to 59. */
  void describe(int i, FeatureBuffer features) {
    WordProfile own = profiles[i];
    WordProfile left = at(i - 1);
    WordProfile right = at(i + 1);
    WordProfile farLeft = at(i - 2);
    WordProfile farRight = at(i + 2);
    Form word = own.word;
    features.add(20, left.word.folded);
    features.add(21, right.word.folded);
    features.add(22, farLeft.word.folded);
    features.add(23, farRight.word.folded);
    features.add(24, right.guess);
    features.add(25, farLeft.guess, left.guess);
    features.add(26, right.guess, farRight.guess);
    features.add(27, left.guess, right.guess);
    features.add(28, own.guess, left.coarse, right.coarse);
    features.add(29, right.coarse, farRight.coarse, at(i + 3).coarse);
    features.add(30, left.word.folded, farLeft.coarse);
    features.add(31, left.word.shape, word.shape, right.word.shape);
    features.add(32, left.word.ending);
    features.add(33, right.word.ending);
    features.add(34, own.guess, left.word.folded);
    features.add(35, own.guess, right.word.folded);
    if (own.isRare()) {
      features.add(36, own.folded.top(), word.capitals, i == 0 ? -1 : style);
      features.add(37, word.shape, left.guess);
      features.add(38, word.shape, right.guess);
    }
    if (own.count > 0) {
      features.add(39, word.folded, left.word.folded);
      features.add(40, word.folded, right.word.folded);
      features.add(41, word.folded, left.coarse);
      features.add(42, word.folded, right.guess);
      features.add(43, word.folded, right.coarse, farRight.coarse);
    }
    if (left.usage.isKnown()) {
      features.add(45, left.usage.broad());
      features.add(46, left.usage.narrow());
    }
    if (right.usage.isKnown()) {
      features.add(47, right.usage.broad());
      features.add(48, right.usage.narrow());
    }
    if (word.capitals > 0 || style == 0) {
      features.add(44, word.capitals, style, i == 0 ? own.frequency : -1);
    }
    if (word.capitals > 0) {
      describeName(i, features);
    }
  }

  /** The run of capitalised words around this one, which may be a name or just a heading. */
  private void describeName(int i, FeatureBuffer features) {
    int first = i;
    while (i - first < LONGEST_NAME && at(first - 1).word.capitals > 0) {
      first--;
    }
    int last = i;
    while (last - i < LONGEST_NAME && at(last + 1).word.capitals > 0) {
      last++;
    }
    int size = profiles.length;
    features.add(50, at(i).coarse, at(first - 1).word.folded);
    features.add(51, at(i).coarse, at(last + 1).guess, first == 0 ? 1 : 0);
    features.add(52, last - i, i - first, first == 0 ? 1 : 0);
    features.add(53, last > i ? at(last).word.folded : 0);
    features.add(54, style, Math.min(size / 3, 4), at(size - 1).word.shape);
  }
}
