package dev.graft.tokenize;

import dev.graft.learn.Hashing;
import dev.graft.learn.Lexicon;
import dev.graft.learn.linear.FeatureBuffer;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Groups tokens into sentences, with one decision at each gap that could end one. */
final class SentenceBreaks {
  static final int CONTINUE = 0;
  static final int BREAK = 1;

  private static final int LONGEST_ABBREVIATION = 5;
  private static final int LOOK_AHEAD = 8;

  /**
   * Copies of the intercept, which so costs this many times less to move than another weight.
   * Otherwise the evidence against a break is spread over the words of the training data, and a
   * domain with other words gets a break before every capital.
   */
  private static final int INTERCEPTS = 10;

  /** Keeps the templates of a citation apart from the usual ones. */
  private static final int CITATION = 50;

  private final Spans tokens;
  private final Lexicon lexicon;
  private final Chooser chooser;

  private final int[] tags;
  private final BitSet shortLines;

  // Both are null in version 1.
  private final @Nullable BreakRules rules;
  private final @Nullable BreakEvidence evidence;

  // The sentence so far.
  private int first;
  private int brackets;
  private int quotes;
  private int lowerCaseWords;
  private int verbs;

  private SentenceBreaks(
      Spans tokens, @Nullable Spans written, WordKnowledge vocabulary, Chooser chooser) {
    this.tokens = tokens;
    this.chooser = chooser;
    lexicon = vocabulary.lexicon();
    shortLines = written == null ? ShortLines.ends(tokens) : new BitSet();
    tags = new int[tokens.size() + LOOK_AHEAD];
    for (int i = 0; i < tokens.size(); i++) {
      tags[i] = TokenLexicon.tag(lexicon, tokens.word(i));
    }
    rules = written == null ? null : new BreakRules(tokens, written, vocabulary, tags);
    evidence = written == null ? null : new BreakEvidence(tokens, written, vocabulary, tags);
  }

  /**
   * The token after each sentence's last.
   *
   * @param written the same tokens as the text spells them, or null for the features of version 1
   */
  static IntArrayList ends(
      Spans tokens, @Nullable Spans written, WordKnowledge vocabulary, Chooser chooser) {
    IntArrayList ends = new IntArrayList();
    SentenceBreaks breaks = new SentenceBreaks(tokens, written, vocabulary, chooser);
    for (int i = 0; i < tokens.size(); i++) {
      if (i + 1 == tokens.size() || breaks.endsAt(i)) {
        ends.add(i + 1);
      }
    }
    return ends;
  }

  private boolean endsAt(int i) {
    int kind = tokens.kind(i);
    int type = Character.getType(kind);
    brackets += type == Character.START_PUNCTUATION ? 1 : 0;
    brackets -= type == Character.END_PUNCTUATION && brackets > 0 ? 1 : 0;
    quotes ^= kind == '"' ? 1 : 0;
    lowerCaseWords += kind == 'a' ? 1 : 0;
    verbs += TokenLexicon.isVerb(tags[i]) ? 1 : 0;
    if (rules != null ? !endsAt(i, rules) : !couldEnd(i) || !(endsHeading(i) || isChosen(i))) {
      return false;
    }
    first = i + 1;
    brackets = 0;
    quotes = 0;
    lowerCaseWords = 0;
    verbs = 0;
    return true;
  }

  private boolean endsAt(int i, BreakRules builtIn) {
    if (builtIn.isInside(i, first)) {
      return false;
    }
    BreakRules.Rule rule = builtIn.at(i, first);
    if (rule == null) {
      return couldEnd(i)
          ? !plainlyGoesOn(i) && (plainlyEnds(i) || isChosen(i))
          : endsBeforeAddress(i);
    }
    builtIn.describe(rule, i, first, chooser.begin());
    return chooser.overrule(tokens.end(i), rule.labels()) == BREAK;
  }

  /**
   * The commonest break needs no weights: a stop that has never been its word's own, before a word
   * that has no capital elsewhere. Training still learns from it, and data that differs changes
   * both counts.
   */
  private boolean plainlyEnds(int i) {
    return !chooser.isLearning()
        && brackets == 0
        && Stops.isSplit(tokens, i)
        && !tokens.touchesNext(i)
        && tokens.kind(i - 1) == 'a'
        && tokens.length(i - 1) > 3
        && tokens.kind(i + 1) == 'A'
        && TokenLexicon.stop(lexicon, tokens.word(i - 1)) == TokenLexicon.BARE
        && TokenLexicon.capitalisation(lexicon, tokens.word(i + 1)) == 0;
  }

  /** A web or e-mail address is in lower case, and may start a sentence all the same. */
  private boolean endsBeforeAddress(int i) {
    if (evidence == null || tokens.touchesNext(i) || !evidence.isAddress(i + 1)) {
      return false;
    }
    evidence.describeAddress(i, first, chooser.begin());
    return chooser.choose(tokens.end(i), Chooser.BINARY) == BREAK;
  }

  /** After a word that needs another, or between signs and words that seldom part. */
  private boolean plainlyGoesOn(int i) {
    return (tokens.kind(i) == 'a' && TokenLexicon.isOpener(tags[i]))
        || (tokens.kind(i + 1) == 'a'
            && (tokens.is(i, ']') || tokens.is(i, '%') || tokens.is(i, '-')))
        || (tokens.is(i, ',') && tokens.kind(i + 1) != 'A');
  }

  /** Whether a short line ends here, and the next does not plainly go on with it. */
  private boolean endsHeading(int i) {
    return shortLines.get(i) && tokens.last(i) != ',' && tokens.kind(i + 1) != 'a';
  }

  private boolean isChosen(int i) {
    // The letter of "4°C." or "2J." is no initial.
    boolean unit =
        evidence != null
            && tokens.length(i - 1) == 1
            && tokens.touchesNext(i - 2)
            && "([\"'".indexOf(tokens.last(i - 2)) < 0;
    if (!unit && isInsideCitation(i)) {
      describeCitation(i, chooser.begin());
      if (evidence != null && Stops.isSplit(tokens, i)) {
        evidence.describeStop(i - 1, i + 1, first, CITATION, chooser.chain.features());
      }
    } else {
      describe(i, chooser.begin());
    }
    return chooser.choose(tokens.end(i), Chooser.BINARY) == BREAK;
  }

  private boolean couldEnd(int i) {
    int next = tokens.first(i + 1);
    char last = tokens.last(i);
    if (tokens.touchesNext(i)) {
      return isFullStop(tokens.last(i)) && Character.isLetter(next) && !Character.isLowerCase(next);
    }
    return !Character.isLowerCase(next) || !(Character.isLetterOrDigit(last) || last == ',');
  }

  private static boolean isFullStop(int c) {
    return ".!?…！".indexOf(c) >= 0;
  }

  /** Whether this is the dot of "Fig. 2", "No. AC12", "M. Heil" or "et al.", split off or not. */
  private boolean isInsideCitation(int i) {
    int word = tokens.length(i) == 1 && tokens.touchesNext(i - 1) ? i - 1 : i;
    int start = tokens.start(word);
    int length = tokens.end(i) - 1 - start;
    if (tokens.last(i) != '.'
        || length > LONGEST_ABBREVIATION
        || !Character.isLetter(tokens.first(word))) {
      return false;
    }
    boolean abbreviated =
        length == 1
            || (Character.isLowerCase(tokens.text.charAt(start + 1))
                && (tokens.kind(word) == 'A' || length <= 3));
    boolean capital = tokens.kind(word) == 'A';
    boolean code =
        (capital || (evidence != null && tokens.folded.startsWith("no.", start)))
            && length <= 3
            && Character.isDigit(tokens.last(i + 1));
    boolean letter = capital && length == 1;
    boolean initial =
        (letter
                && word > first
                && tokens.kind(i + 1) == 'A'
                && TokenLexicon.capitalisation(lexicon, tokens.word(i + 1)) != 0)
            || (letter && evidence != null && evidence.isName(word - 1) && evidence.isName(i + 1));
    return initial
        || (abbreviated && (tokens.kind(i + 1) == '0' || code))
        || TokenBreaks.LATIN.contains(tokens.text.substring(start, start + length));
  }

  /**
   * General text has too few citations to outweigh its full stops. So they get none of the usual
   * features, and end a sentence only where the data keeps showing that these very words do.
   */
  private void describeCitation(int i, FeatureBuffer features) {
    long word = Hashing.mix(tokens.length(i) == 1 ? tokens.word(i - 1) : 0, tokens.word(i));
    features.add(99, 0);
    features.add(100, word, tokens.shape(i + 1));
    features.add(101, word, tokens.shape(i + 1), tokens.shape(i + 2));
    features.add(102, word, tokens.kind(i + 1), tokens.word(i + 1));
  }

  private void describe(int i, FeatureBuffer features) {
    long word = tokens.word(i);
    long before = i > first ? tokens.word(i - 1) : 0;
    long next = Hashing.mix(tokens.word(i + 1), tokens.kind(i + 1));
    long shape = tokens.shape(i);
    long shapeBefore = i > first ? tokens.shape(i - 1) : 0;
    long nextShape = tokens.shape(i + 1);
    long secondShape = tokens.shape(i + 2);
    int last = Character.isLetterOrDigit(tokens.last(i)) ? 'a' : tokens.last(i);
    long gap = Hashing.mix(last, 2L * tokens.kind(i + 1) + (tokens.touchesNext(i) ? 1 : 0));
    int length = i - first < 4 ? i - first : 3 + Math.min((i - first) / 4, 4);
    int ahead = 1;
    while (ahead < LOOK_AHEAD && i + ahead < tokens.size() && !isFullStop(tokens.last(i + ahead))) {
      ahead++;
    }
    features.add(0, last);
    features.add(1, gap);
    features.add(2, word);
    features.add(3, word, gap);
    features.add(4, next);
    features.add(5, last, next);
    features.add(6, word, next);
    features.add(7, before, word);
    features.add(8, before, word, gap);
    features.add(9, next, tokens.word(i + 2));
    features.add(10, gap, tokens.word(i + 2));
    features.add(11, shape, nextShape);
    features.add(12, shapeBefore, shape, nextShape);
    features.add(13, shape, nextShape, secondShape);
    features.add(14, shapeBefore, shape, nextShape, secondShape);
    features.add(15, last, nextShape, secondShape, tokens.shape(i + 3));
    features.add(16, gap, length);
    features.add(17, shape, length, tokens.shape(first));
    features.add(18, gap, tokens.word(first));
    features.add(19, last, length, tokens.word(first));
    features.add(20, gap, tokens.kind(first), Math.min(lowerCaseWords, 3));
    features.add(21, gap, Math.min(brackets, 1), quotes);
    features.add(22, gap, ahead, i + ahead == tokens.size() ? 1 : 0);
    features.add(23, gap, tokens.touchesNext(i - 1) ? 1 : 0, tokens.touchesNext(i + 1) ? 1 : 0);
    features.add(24, gap, shapeBefore, Math.min(tokens.length(i - 1), 5));
    features.add(25, gap, tokens.suffix(i, 3));
    features.add(26, gap, tokens.suffix(i + 1, 3));
    features.add(27, next, secondShape);
    features.add(28, shape, next);
    features.add(29, word, nextShape, secondShape);
    char ending = tokens.last(first - 1);
    features.add(30, last, Character.isDigit(ending) ? '0' : ending, Math.min(length, 4));
    features.add(31, gap, before);
    features.add(32, kinds(Math.max(first, i - 3), i), kinds(i + 1, i + 4));
    features.add(33, gap, tokens.kind(i + 2), spacing(i + 1), tokens.kind(i + 3));
    features.add(34, last, next, secondShape, Hashing.mix(tokens.kind(i + 3), tokens.kind(i + 4)));
    features.add(35, gap, tokens.kind(first + 1), spacing(first), Math.min(verbs, 1));
    describeTags(i, gap, features);
    if (evidence != null) {
      evidence.describe(i, first, gap, features);
    }
    for (int copy = 0; copy < INTERCEPTS; copy++) {
      features.add(50, copy, isFullStop(last) ? '.' : last == 'a' ? 'a' : 0);
    }
  }

  /** The hash of the classes of some tokens' first characters. */
  private long kinds(int from, int to) {
    long hash = 0;
    for (int i = from; i <= to; i++) {
      hash = Hashing.mix(hash, tokens.kind(i));
    }
    return hash;
  }

  /** Which of the two gaps after a token have no space. */
  private int spacing(int i) {
    return (tokens.touchesNext(i) ? 1 : 0) + (tokens.touchesNext(i + 1) ? 2 : 0);
  }

  private void describeTags(int i, long gap, FeatureBuffer features) {
    int capital = TokenLexicon.capitalisation(lexicon, tokens.word(i + 1));
    int verbAhead = 1;
    while (verbAhead < LOOK_AHEAD && !TokenLexicon.isVerb(tags[i + verbAhead])) {
      verbAhead++;
    }
    features.add(40, gap, capital);
    features.add(41, tokens.shape(i), tokens.shape(i + 1), capital, tokens.kind(i + 2));
    features.add(42, gap, tags[i]);
    features.add(43, gap, tags[i + 1], capital);
    features.add(44, gap, tags[i], tags[i + 1]);
    features.add(45, gap, tags[i + 1], tags[i + 2], tokens.kind(i + 2));
    features.add(46, gap, i > first ? tags[i - 1] : 0, tags[i]);
    features.add(47, gap, Math.min(verbs, 2), verbAhead < LOOK_AHEAD ? 1 : 0);
    features.add(48, gap, verbAhead);
    features.add(49, gap, tags[first], Math.min(verbs, 1), Math.min(i - first, 5));
  }
}
