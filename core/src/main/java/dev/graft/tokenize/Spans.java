package dev.graft.tokenize;

import dev.graft.learn.Hashing;
import dev.graft.text.Spacing;
import java.util.Arrays;

/** Successive stretches of one text, such as its tokens, with what features say of them. */
final class Spans {
  private static final int ZERO_WIDTH_JOINER = 0x200d;

  final String text;

  /** The text in lower case and with the commonest forms of signs, character for character. */
  final String folded;

  private int[] bounds = new int[64];
  // Each is worked out when it is first asked for.
  private long[] words = new long[32];
  private long[] shapes = new long[32];
  private int[] kinds = new int[32];

  private int size;

  Spans(String text) {
    this.text = text;
    folded = fold(text);
  }

  /** No spans yet, over the same text. */
  Spans(Spans other) {
    text = other.text;
    folded = other.folded;
  }

  static String fold(String text) {
    char[] chars = text.toCharArray();
    for (int i = 0; i < chars.length; i++) {
      char c = chars[i];
      chars[i] =
          c < 0x80
              ? (char) (c >= 'A' && c <= 'Z' ? c + 'a' - 'A' : c)
              : switch (c) {
                case '‘', '’', 'ʼ' -> '\'';
                case '“', '”', '„' -> '"';
                case '‐', '‑' -> '-';
                case '。', '।', '۔', '։', '።' -> '.';
                case '؟', '？' -> '?';
                case '،', '，' -> ',';
                default -> Character.toLowerCase(chars[i]);
              };
    }
    return new String(chars);
  }

  /** The runs of characters between spaces. */
  static Spans chunks(String text) {
    Spans chunks = new Spans(text);
    for (int start = chunks.skipBlanks(0); start < text.length(); ) {
      int end = start + 1;
      while (end < text.length() && !Spacing.isSpace(text.charAt(end))) {
        end++;
      }
      chunks.add(start, end);
      start = chunks.skipBlanks(end);
    }
    return chunks;
  }

  /** The runs of letters, and those of digits. */
  static Spans words(String text) {
    Spans atoms = atoms(text);
    Spans words = new Spans(atoms);
    for (int i = 0; i < atoms.size; i++) {
      if (Character.isLetterOrDigit(atoms.first(i))) {
        words.add(atoms.start(i), atoms.end(i));
      }
    }
    return words;
  }

  /** These spans over another spelling of their text, which has its length. */
  Spans over(String other) {
    if (other.equals(text)) {
      return this;
    }
    Spans same = new Spans(other);
    for (int i = 0; i < size; i++) {
      same.add(start(i), end(i));
    }
    return same;
  }

  /** The pieces that tokens are made of: runs of letters, runs of digits and other graphemes. */
  static Spans atoms(String text) {
    Spans atoms = new Spans(text);
    for (int start = atoms.skipBlanks(0); start < text.length(); ) {
      int end = atoms.atomEnd(start);
      atoms.add(start, end);
      start = atoms.skipBlanks(end);
    }
    return atoms;
  }

  private int skipBlanks(int from) {
    int at = from;
    while (at < text.length() && Spacing.isBlank(text.codePointAt(at))) {
      at += Character.charCount(text.codePointAt(at));
    }
    return at;
  }

  private int atomEnd(int start) {
    int first = text.codePointAt(start);
    boolean letters = Character.isLetter(first);
    boolean digits = Character.isDigit(first);
    int last = first;
    int end = start + Character.charCount(first);
    while (end < text.length()) {
      int c = text.codePointAt(end);
      if (letters && c >= 'a' && c <= 'z') {
        last = c;
        end++;
        continue;
      }
      boolean joined =
          (letters && Character.isLetter(c))
              || (digits && Character.isDigit(c))
              || (c > 0xa0
                  && !Spacing.isSpace(c)
                  && (isExtender(c)
                      || last == ZERO_WIDTH_JOINER
                      || (end == start + 2 && isFlagHalf(first) && isFlagHalf(c))));
      if (!joined) {
        break;
      }
      last = c;
      end += Character.charCount(c);
    }
    return end;
  }

  /** Whether a character belongs to the one before it, as an accent or a skin tone does. */
  static boolean isExtender(int c) {
    return switch (Character.getType(c)) {
      case Character.NON_SPACING_MARK,
          Character.COMBINING_SPACING_MARK,
          Character.ENCLOSING_MARK,
          Character.FORMAT ->
          true;
      default -> c >= 0x1f3fb && c <= 0x1f3ff;
    };
  }

  private static boolean isFlagHalf(int c) {
    return c >= 0x1f1e6 && c <= 0x1f1ff;
  }

  void add(int start, int end) {
    if (2 * size == bounds.length) {
      bounds = Arrays.copyOf(bounds, 2 * bounds.length);
      words = Arrays.copyOf(words, 2 * size);
      shapes = Arrays.copyOf(shapes, 2 * size);
      kinds = Arrays.copyOf(kinds, 2 * size);
    }
    bounds[2 * size] = start;
    bounds[2 * size++ + 1] = end;
  }

  /** Adds some of another's spans over the same text as one, with what is known of it. */
  void add(Spans other, int first, int last) {
    add(other.start(first), other.end(last));
    words[size - 1] = first == last ? other.words[first] : 0;
  }

  int size() {
    return size;
  }

  int start(int i) {
    return bounds[2 * i];
  }

  int end(int i) {
    return bounds[2 * i + 1];
  }

  String form(int i) {
    return text.substring(start(i), end(i));
  }

  private boolean exists(int i) {
    return i >= 0 && i < size;
  }

  /** Whether a line ends between a span and the next. */
  boolean endsLine(int i) {
    for (int at = end(i); i + 1 < size && at < start(i + 1); at++) {
      if (Spacing.lineEnds(' ', text.charAt(at)) > 0) {
        return true;
      }
    }
    return false;
  }

  /** Whether a span is this one character. */
  boolean is(int i, char sign) {
    return length(i) == 1 && last(i) == sign;
  }

  /** Whether the next span follows without a space. */
  boolean touchesNext(int i) {
    return i >= 0 && i + 1 < size && end(i) == start(i + 1);
  }

  /** A span's first character; 0 beyond the text. */
  int first(int i) {
    return exists(i) ? text.codePointAt(start(i)) : 0;
  }

  /** A span's last character, folded; 0 beyond the text. */
  char last(int i) {
    return exists(i) ? folded.charAt(end(i) - 1) : 0;
  }

  int length(int i) {
    return exists(i) ? end(i) - start(i) : 0;
  }

  /** The hash of a span in lower case, with all digits alike. */
  long word(int i) {
    if (!exists(i)) {
      return 0;
    }
    if (words[i] == 0) {
      words[i] = Hashing.folded(folded, start(i), end(i));
    }
    return words[i];
  }

  long suffix(int i, int length) {
    return exists(i) ? Hashing.folded(folded, Math.max(start(i), end(i) - length), end(i)) : 0;
  }

  /** The class of a span's first character: a, A, 0, or a sign as itself. */
  int kind(int i) {
    if (!exists(i)) {
      return 0;
    }
    if (kinds[i] == 0) {
      kinds[i] = findKind(i);
    }
    return kinds[i];
  }

  private int findKind(int i) {
    int c = first(i);
    if (Character.isLetter(c)) {
      return Character.isUpperCase(c) ? 'A' : 'a';
    }
    return Character.isDigit(c) ? '0' : c == 0 ? 0 : folded.charAt(start(i));
  }

  /** The hash of a span's first runs of character classes, as in Xx-d. */
  long shape(int i) {
    if (!exists(i)) {
      return 0;
    }
    if (shapes[i] == 0) {
      shapes[i] = findShape(i);
    }
    return shapes[i];
  }

  private long findShape(int i) {
    long hash = 0;
    int previous = 0;
    for (int at = 0, runs = 0; at < Math.min(length(i), 24) && runs < 5; at++) {
      char c = text.charAt(start(i) + at);
      int kind = Character.isDigit(c) ? '0' : folded.charAt(start(i) + at);
      if (Character.isLetter(c)) {
        kind = Character.isUpperCase(c) ? 'A' : 'a';
      }
      if (kind != previous) {
        hash = Hashing.mix(hash, kind);
        runs++;
      }
      previous = kind;
    }
    return hash;
  }
}
