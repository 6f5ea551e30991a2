package dev.graft.tokenize;

import dev.graft.learn.Hashing;
import dev.graft.learn.Lexicon;
import dev.graft.learn.linear.FeatureBuffer;

/** The features of a sentence break that version 2 adds: what is known of the words around it. */
final class BreakEvidence {
  /** How far ahead the next clause is looked at, in tokens. */
  private static final int AHEAD = 25;

  private static final int SHORTEST_ADDRESS = 13;

  // What stands between two spaces, if it is no word.
  private static final int RULED_LINE = 1;
  private static final int EMOTICON = 2;
  private static final int OTHER_SIGNS = 3;

  private final Spans tokens;

  /** The same tokens before their capitals were respelt. */
  private final Spans written;

  private final WordKnowledge vocabulary;
  private final Lexicon lexicon;
  private final int[] tags;

  /** For each token, the finite verbs, the words and the capitalised words before it. */
  private final int[] verbs;

  private final int[] words;
  private final int[] capitals;

  /** How many stops the paragraph has for its length, and whether one ends it. */
  private final int style;

  BreakEvidence(Spans tokens, Spans written, WordKnowledge vocabulary, int[] tags) {
    this.tokens = tokens;
    this.written = written;
    this.vocabulary = vocabulary;
    this.tags = tags;
    lexicon = vocabulary.lexicon();
    int size = tokens.size();
    verbs = new int[size + 1];
    words = new int[size + 1];
    capitals = new int[size + 1];
    int stops = 0;
    for (int i = 0; i < size; i++) {
      int kind = tokens.kind(i);
      verbs[i + 1] =
          verbs[i]
              + (TokenLexicon.isVerb(tags[i]) && TokenLexicon.isFinite(lexicon, tokens.word(i))
                  ? 1
                  : 0);
      words[i + 1] = words[i] + (kind == 'a' || kind == 'A' ? 1 : 0);
      capitals[i + 1] = capitals[i] + (kind == 'A' ? 1 : 0);
      stops += isStop(i) ? 1 : 0;
    }
    style = 2 * Math.min(stops, 2) + (isStop(size - 1) || isStop(size - 2) ? 1 : 0);
  }

  private boolean isStop(int i) {
    char last = tokens.last(i);
    return last == '.' || last == '!' || last == '?';
  }

  /** A token's broad sort: an address, a rule of signs, a code, or a word by its capital. */
  private long sort(int i) {
    if (i < 0 || i >= tokens.size()) {
      return 0;
    }
    int signs = 0;
    for (int at = tokens.start(i); at < Math.min(tokens.end(i), tokens.start(i) + AHEAD); at++) {
      char c = tokens.text.charAt(at);
      signs |= c == '@' ? 1 : c == '/' ? 2 : c == '.' ? 4 : Character.isDigit(c) ? 8 : 0;
    }
    int kind = tokens.kind(i);
    if (!Character.isLetterOrDigit(kind)) {
      return tokens.length(i) > 3 ? 1 : Hashing.mix(kind, tokens.length(i));
    }
    return Hashing.mix(
        kind, signs != 0 ? signs : kind == 'A' && vocabulary.isCommon(tokens.word(i)) ? 16 : 0);
  }

  /** Whether a token has a capital, and the word list has it as a name. */
  boolean isName(int i) {
    return tokens.kind(i) == 'A' && vocabulary.dictionary().kind(tokens.word(i)) >= 2;
  }

  /** All that is known of a word's capital. */
  private int casing(int i) {
    long word = tokens.word(i);
    return 4 * (TokenLexicon.capitalisation(lexicon, word) + 1)
        + vocabulary.dictionary().kind(word);
  }

  private int stop(int i) {
    return vocabulary.isAbbreviation(tokens.word(i))
        ? TokenLexicon.ABBREVIATED
        : TokenLexicon.stop(lexicon, tokens.word(i));
  }

  /** From 0 to 3, the share of capitalised words among some tokens. */
  private int capitalised(int from, int to) {
    int all = words[to] - words[from];
    return all == 0 ? -1 : 3 * (capitals[to] - capitals[from]) / all;
  }

  void describe(int i, int first, long gap, FeatureBuffer features) {
    int word = i;
    while (word > Math.max(first, i - 4) && !Character.isLetterOrDigit(tokens.first(word))) {
      word--;
    }
    int next = i + 1;
    while (next < Math.min(tokens.size() - 1, i + 4)
        && !Character.isLetterOrDigit(tokens.first(next))) {
      next++;
    }
    int end = next;
    while (end < Math.min(tokens.size(), i + AHEAD) && !isStop(end)) {
      end++;
    }
    long signs = 0;
    for (int sign = word + 1; sign < next; sign++) {
      signs =
          Hashing.mix(
              signs,
              4L * tokens.last(sign)
                  + (tokens.touchesNext(sign - 1) ? 2 : 0)
                  + (sign == i ? 1 : 0));
    }
    int last = Character.isLetterOrDigit(tokens.last(i)) ? 'a' : tokens.last(i);
    long place = Hashing.mix(signs, tokens.kind(next));
    int starts = TokenLexicon.edge(lexicon, tokens.word(next), false);
    int ends = TokenLexicon.edge(lexicon, tokens.word(word), true);
    int verbsBefore = Math.min(verbs[i + 1] - verbs[first], 2);
    int verbsAfter = Math.min(verbs[end] - verbs[next], 2);
    int before = capitalised(first, i + 1);
    int casing = casing(next);
    features.add(60, place);
    features.add(61, gap, casing);
    features.add(62, gap, starts);
    features.add(63, gap, ends);
    features.add(64, gap, starts, ends);
    features.add(65, gap, starts, casing / 4, tokens.kind(next + 1));
    features.add(66, gap, verbsBefore, verbsAfter);
    features.add(67, gap, verbsBefore, verbsAfter, starts / 2);
    features.add(68, gap, before, capitalised(next, end));
    features.add(69, gap, before, casing / 4, verbsBefore);
    features.add(70, gap, style);
    features.add(71, gap, style, starts / 2);
    features.add(72, gap, casing(word), tokens.kind(word));
    features.add(73, gap, casing(word) / 4, casing / 4, tokens.kind(word));
    features.add(74, gap, first == 0 ? 1 : 0, verbsBefore, starts / 2);
    features.add(
        75,
        gap,
        Truecaser.casing(written, word),
        Truecaser.casing(written, next),
        Truecaser.casing(written, Math.min(next + 1, tokens.size() - 1)));
    features.add(76, place, tokens.word(next));
    features.add(77, place, tokens.word(word));
    features.add(78, place, tokens.shape(word), tokens.shape(next));
    features.add(79, last, tokens.shape(first), tokens.shape(first + 1), Math.min(i - first, 5));
    features.add(80, gap, tags[word], tags[next], tags[next + 1]);
    features.add(96, last, sort(i), sort(i + 1));
    features.add(97, last, sort(i), sort(i + 1), Hashing.mix(sort(i - 1), sort(i + 2)));
    features.add(98, last, sort(i + 1), sort(first), Math.min(i - first, 4));
    features.add(56, last, BreakRules.markerEnd(tokens, i + 1, i + 1) > 0 ? tokens.kind(i + 1) : 0);
    features.add(57, last, isStop(word + 1) || isStop(i - 1) ? 1 : 0, tokens.kind(word));
    features.add(
        58,
        gap,
        tokens.word(first) == tokens.word(next) ? 1 : 0,
        tokens.shape(first) == tokens.shape(i + 1) ? 1 : 0);
    if (Stops.isSplit(tokens, i)) {
      describeStop(word, next, first, 0, features);
    }
    describeSigns(i, first, features);
  }

  boolean isAddress(int i) {
    if (tokens.length(i) < SHORTEST_ADDRESS) {
      return false;
    }
    String form = tokens.form(i);
    return form.contains("@") || form.contains("://");
  }

  /**
   * The gap before an address shares no feature with the others, which nearly all precede capitals.
   */
  void describeAddress(int i, int first, FeatureBuffer features) {
    int address = isAddress(i) ? 1 : 0;
    features.add(160, address);
    features.add(161, address, sort(i + 1));
    features.add(162, sort(i), sort(i + 1));
    features.add(163, address, tags[i]);
    features.add(164, address, Math.min(i - first, 3));
    features.add(165, tokens.word(i));
    features.add(166, address, sort(i + 2));
  }

  /**
   * The sort of the signs that touch, from this token on in one direction; 0 if they hold a word.
   */
  private int signs(int from, int step) {
    int to = from;
    while (Math.abs(to - from) < 4 && tokens.touchesNext(step > 0 ? to : to - 1)) {
      to += step;
    }
    int start = tokens.start(Math.min(from, to));
    int end = tokens.end(Math.max(from, to));
    int letters = 0;
    for (int at = start; at < end && letters < 2; at++) {
      letters += Character.isLetterOrDigit(tokens.text.charAt(at)) ? 1 : 0;
    }
    if (letters > 1) {
      return 0;
    }
    if (end - start > 5) {
      return RULED_LINE;
    }
    boolean eyes = end - start > 1 && ":;=>".indexOf(tokens.text.charAt(start)) >= 0;
    return eyes ? EMOTICON : letters > 0 ? 0 : OTHER_SIGNS;
  }

  private void describeSigns(int i, int first, FeatureBuffer features) {
    int before = signs(i, -1);
    int after = signs(i + 1, 1);
    if (before + after == 0) {
      return;
    }
    int last = isStop(i) ? '.' : Character.isLetterOrDigit(tokens.last(i)) ? 'a' : 0;
    // Two copies, as they must outweigh the many features of the very signs.
    for (int copy = 0; copy < 2; copy++) {
      features.add(170, before, copy);
      features.add(171, after, copy);
      features.add(172, after, last, copy);
    }
    features.add(173, before, after);
    features.add(174, before, after > 0 ? 0 : tokens.kind(i + 1));
    features.add(175, before, after, Math.min(i - first, 2));
    features.add(176, after, last, Math.min(tokens.size() - i, 3));
    features.add(177, after, last, tokens.kind(i + 2));
  }

  /**
   * Whether a word is an abbreviation shows in its length, in the word list and in its neighbours.
   */
  void describeStop(int word, int next, int first, int base, FeatureBuffer features) {
    int stop = stop(word);
    int listed = vocabulary.dictionary().kind(tokens.word(word));
    long form = Hashing.mix(tokens.shape(word), Math.min(tokens.length(word), 6));
    int kind = tokens.kind(next);
    int chain =
        (Stops.isSplit(tokens, word - 1) && word > first ? 2 : 0)
            + (Stops.isSplit(tokens, next + 1) ? 1 : 0);
    int starts = TokenLexicon.edge(lexicon, tokens.word(next), false);
    features.add(base + 81, stop, kind);
    features.add(base + 82, stop, kind, casing(next));
    features.add(base + 83, stop, kind, starts);
    features.add(base + 84, stop, listed, form);
    features.add(base + 85, stop, listed, form, kind);
    features.add(base + 86, form, kind, chain);
    features.add(base + 87, stop, kind, chain, stop(next));
    features.add(base + 88, form, kind, starts);
    features.add(base + 89, tokens.word(word), kind);
    features.add(base + 90, tokens.word(word), tokens.word(next));
    features.add(base + 91, form, kind, tokens.shape(next + 1), stop(next + 1));
    features.add(
        base + 92,
        stop,
        kind,
        tokens.kind(word - 1),
        TokenLexicon.isOpener(word > 0 ? tags[word - 1] : 0) ? 1 : 0);
    features.add(base + 93, tokens.word(word), kind, tokens.word(next + 1));
    features.add(base + 94, stop);
    features.add(base + 95, tokens.word(word));
  }
}
