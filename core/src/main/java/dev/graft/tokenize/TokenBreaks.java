package dev.graft.tokenize;

import dev.graft.learn.Hashing;
import dev.graft.learn.linear.FeatureBuffer;
import java.util.Set;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** Joins atoms into tokens, with one decision wherever two atoms touch. */
final class TokenBreaks {
  static final int SPLIT = 0;
  static final int JOIN = 1;

  /** Latin abbreviations that the legal and scientific prose of many languages shares. */
  static final Set<String> LATIN =
      Set.of(
          "al", "v", "vs", "cf", "Cf", "cfr", "e.g", "i.e", "viz", "ca", "seq", "pp", "sp", "spp");

  static final int[] JOIN_BY_DEFAULT = {JOIN, SPLIT};
  private static final String AFTER_URL = ".,;:!?'\"»…>*";

  /** In atoms. */
  private static final int LONGEST_HOST = 30;

  private final Spans atoms;
  private final Chooser chooser;

  /** Null in version 1, which has no rules but that for URLs, and decides on stops here. */
  private final @Nullable WordKnowledge vocabulary;

  // The run of touching atoms that is being split.
  private int first;
  private int last;
  private long chunk;
  private long chunkShape;
  private int signs;

  private TokenBreaks(Spans atoms, @Nullable WordKnowledge vocabulary, Chooser chooser) {
    this.vocabulary = vocabulary;
    this.atoms = atoms;
    this.chooser = chooser;
  }

  /** With a vocabulary, each word's full stop is split off, for {@link Stops} to put back. */
  static Spans tokens(String text, @Nullable WordKnowledge vocabulary, Chooser chooser) {
    Spans atoms = Spans.atoms(text);
    Spans tokens = new Spans(atoms);
    TokenBreaks breaks = new TokenBreaks(atoms, vocabulary, chooser);
    for (int first = 0, last = 0; first < atoms.size(); first = ++last) {
      while (atoms.touchesNext(last)) {
        last++;
      }
      if (first == last) {
        tokens.add(atoms, first, first);
      } else {
        breaks.split(first, last, tokens);
      }
    }
    return tokens;
  }

  private void split(int from, int to, Spans tokens) {
    first = from;
    last = to;
    chunk = 0;
    chunkShape = 0;
    signs = 0;
    for (int i = first; i <= last; i++) {
      chunk = Hashing.mix(chunk, atoms.word(i));
      chunkShape = Hashing.mix(chunkShape, atoms.kind(i));
      signs |= atoms.kind(i) == '@' ? 1 : atoms.kind(i) == '/' ? 2 : 0;
    }
    int start = first;
    long token = 0;
    long tokenShape = 0;
    for (int i = first; i <= last; i++) {
      boolean url = start == i && startsUrl(i);
      int whole = url || start < i || vocabulary == null ? -1 : wholeEnd(i, vocabulary);
      i = url ? urlEnd(i) : Math.max(i, whole);
      token = Hashing.mix(token, atoms.word(i));
      tokenShape = Hashing.mix(tokenShape, atoms.kind(i));
      if (url
          || whole >= 0
          || i == last
          || (hasScheme(i + 1) && kind(i) != '+')
          || (vocabulary != null && isParted(i, vocabulary))
          || splits(i, token, tokenShape)) {
        tokens.add(atoms, start, i);
        start = i + 1;
        token = 0;
        tokenShape = 0;
      }
    }
  }

  /** The last atom of an address or a note's mark that starts here, or -1. */
  private int wholeEnd(int i, WordKnowledge known) {
    int end = i > first ? Signs.noteEnd(atoms.text, atoms.start(i), known) : 0;
    boolean opens = i == first || "([<\"':".indexOf(kind(i - 1)) >= 0;
    if (end == 0
        && opens
        && i + 2 <= last
        && Character.isLetterOrDigit(atoms.first(i))
        && hasInnerStop()) {
      Matcher address = Signs.ADDRESS.matcher(atoms.folded).region(atoms.start(i), atoms.end(last));
      end = address.lookingAt() ? address.end() : 0;
    }
    int atom = i;
    while (atom < last && atoms.end(atom) < end) {
      atom++;
    }
    return atoms.end(atom) == end ? atom : -1;
  }

  private boolean hasInnerStop() {
    for (int i = first + 1; i < Math.min(last, first + LONGEST_HOST); i++) {
      if (atoms.last(i) == '.'
          && atoms.length(i + 1) > 1
          && Character.isLetter(atoms.first(i + 1))) {
        return true;
      }
    }
    return false;
  }

  /** Whether a word's full stop or a note's mark follows an atom. */
  private boolean isParted(int i, WordKnowledge known) {
    int right = kind(i + 1);
    if (right == '.' && Character.isLetterOrDigit(atoms.first(i))) {
      int after = kind(i + 2);
      return after != '.'
          && (!Character.isLetterOrDigit(after)
              || Signs.noteEnd(atoms.text, atoms.start(i + 2), known) > 0);
    }
    // A unit's exponent stays, as in "cm²".
    return (Signs.isRaised(right) && atoms.length(i) > 3)
        || Signs.noteEnd(atoms.text, atoms.start(i + 1), known) > 0;
  }

  private boolean startsUrl(int i) {
    return i + 2 <= last
        && (hasScheme(i)
            || (atoms.last(i) == 'w' && atoms.folded.startsWith("www.", atoms.start(i))));
  }

  private boolean hasScheme(int i) {
    return atoms.kind(i + 1) == ':'
        && atoms.folded.startsWith("://", atoms.end(i))
        && Character.isLetter(atoms.first(i));
  }

  /** A URL's last atom: it stops at a bracket that it did not open, and before punctuation. */
  private int urlEnd(int start) {
    int end = start;
    for (int i = start + 1, depth = 0; i <= last; i++) {
      int kind = atoms.kind(i);
      depth += kind == '(' || kind == '[' ? 1 : kind == ')' || kind == ']' ? -1 : 0;
      if (depth < 0 || kind == '"' || kind == '>' || kind == '—') {
        break;
      }
      end = AFTER_URL.indexOf(kind) < 0 ? i : end;
    }
    return end;
  }

  private int kind(int i) {
    return i < first || i > last ? ' ' : atoms.kind(i);
  }

  private long word(int i) {
    return i < first || i > last ? ' ' : atoms.word(i);
  }

  private long shape(int i) {
    return i < first || i > last ? ' ' : atoms.shape(i) + Math.min(atoms.length(i), 5);
  }

  /** Decides on the gap after atom {@code i}, given the token so far. */
  private boolean splits(int i, long token, long tokenShape) {
    int left = kind(i);
    int right = kind(i + 1);
    // The commonest gap is in no doubt, and nor is a long dash, which many treebanks lack.
    if ((right == ',' && i + 1 == last && Character.isLetter(left))
        || (left == '—') != (right == '—')) {
      return true;
    }
    // Only evidence about these very words parts them from their dot.
    if (right == '.' && atoms.length(i) <= 3 && LATIN.contains(atoms.form(i))) {
      chooser.begin().add(100, word(i));
      return chooser.choose(atoms.end(i), JOIN_BY_DEFAULT) == SPLIT;
    }
    long gap = Hashing.mix(left, right);
    long leftWord = word(i);
    long rightWord = word(i + 1);
    long after = Hashing.mix(kind(i + 2), i + 2 > last ? atoms.kind(last + 1) : kind(i + 3));
    FeatureBuffer features = chooser.begin();
    features.add(0, Character.getType(atoms.first(i)), Character.getType(atoms.first(i + 1)));
    features.add(1, gap);
    features.add(2, gap, kind(i - 1));
    features.add(3, gap, kind(i + 2));
    features.add(4, gap, kind(i - 1), kind(i + 2));
    features.add(5, gap, after);
    features.add(6, gap, kind(i - 1), kind(i - 2));
    features.add(7, gap, signs);
    features.add(8, leftWord, right);
    features.add(9, left, rightWord);
    features.add(10, leftWord, rightWord);
    features.add(11, word(i - 1), leftWord, right);
    features.add(12, left, rightWord, word(i + 2));
    features.add(13, word(i - 1), leftWord, rightWord);
    features.add(14, leftWord, rightWord, word(i + 2));
    features.add(15, shape(i), shape(i + 1));
    features.add(16, shape(i - 1), shape(i), shape(i + 1));
    features.add(17, shape(i), shape(i + 1), shape(i + 2));
    features.add(18, shape(i), right, after);
    features.add(19, token, right);
    features.add(20, token, gap, after);
    features.add(21, tokenShape, right);
    features.add(22, tokenShape, right, after);
    features.add(23, chunk, i - first);
    features.add(24, chunkShape, i - first);
    features.add(25, atoms.suffix(i, 1), gap);
    features.add(26, atoms.suffix(i, 2), gap);
    features.add(27, gap, Math.min(last - i, 2), atoms.word(last + 1));
    features.add(28, gap, Math.min(i - first, 2), atoms.word(first - 1));
    features.add(29, left == right ? 1 : 0, Character.getType(atoms.first(i)));
    features.add(30, gap, word(last - 1), word(last));
    return chooser.choose(atoms.end(i), Chooser.BINARY) == SPLIT;
  }
}
