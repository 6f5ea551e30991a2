package dev.graft.tokenize;

import dev.graft.learn.Hashing;
import dev.graft.text.Spacing;
import java.util.Arrays;

/** Successive stretches of one text, such as its tokens, with what features say of them. */
final class Spans {
  private static final int ZERO_WIDTH_JOINER = 0x200d;

  /** How far beyond either end a span may be asked about. */
  private static final int MARGIN = 8;

  final String text;

  /** The text in lower case and with the commonest forms of signs, character for character. */
  final String folded;

  private final char[] chars;

  private Piece[] pieces = withMargins(new Piece[0], 0);
  private int size;

  /** One span. All is worked out at once, which keeps the many features that read it small. */
  private static final class Piece {
    /** What stands beyond both ends. It touches nothing. */
    static final Piece NONE = new Piece();

    int start = -1;
    int end = -2;
    int length;
    int first;
    char last;
    int kind;
    long word;
    long shape;
  }

  Spans(String text) {
    this.text = text;
    chars = text.toCharArray();
    folded = fold(text);
  }

  /** No spans yet, over the same text. */
  Spans(Spans other) {
    text = other.text;
    chars = other.chars;
    folded = other.folded;
    pieces = withMargins(pieces, other.size);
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
        words.add(atoms, i, i);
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
      if (Arrays.equals(chars, start(i), end(i), same.chars, start(i), end(i))) {
        same.add(this, i, i);
      } else {
        same.add(start(i), end(i));
      }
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
    while (at < chars.length
        && (chars[at] <= ' ' || (chars[at] > '~' && Spacing.isBlank(text.codePointAt(at))))) {
      at += Character.isHighSurrogate(chars[at]) ? 2 : 1;
    }
    return at;
  }

  private int atomEnd(int start) {
    int kind = asciiKind(chars[start]);
    int end = start + 1;
    while (kind != 0 && end < chars.length && asciiKind(chars[end]) == kind) {
      end++;
    }
    return chars[start] < 0x80 && (end == chars.length || chars[end] < 0x80)
        ? end
        : wideAtomEnd(start);
  }

  private static int asciiKind(char c) {
    return (char) ((c | ' ') - 'a') < 26 ? 'a' : c >= '0' && c <= '9' ? '0' : 0;
  }

  private int wideAtomEnd(int start) {
    int first = text.codePointAt(start);
    boolean letters = Character.isLetter(first);
    boolean digits = Character.isDigit(first);
    int last = first;
    int end = start + Character.charCount(first);
    while (end < text.length()) {
      int c = text.codePointAt(end);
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
    Piece piece = new Piece();
    piece.start = start;
    piece.end = end;
    piece.length = end - start;
    piece.first = Character.codePointAt(chars, start);
    piece.last = folded.charAt(end - 1);
    piece.kind = classOf(piece.first, start);
    piece.word = Hashing.folded(folded, start, end);
    piece.shape = shapeOf(start, end);
    add(piece);
  }

  /** Adds some of another's spans over the same text as one. */
  void add(Spans other, int first, int last) {
    if (first == last) {
      add(other.pieces[MARGIN + first]);
    } else {
      add(other.start(first), other.end(last));
    }
  }

  private void add(Piece piece) {
    if (size + 2 * MARGIN == pieces.length) {
      pieces = withMargins(pieces, 2 * size + 64);
    }
    pieces[MARGIN + size++] = piece;
  }

  private static Piece[] withMargins(Piece[] pieces, int capacity) {
    Piece[] grown = Arrays.copyOf(pieces, capacity + 2 * MARGIN);
    Arrays.fill(grown, pieces.length, grown.length, Piece.NONE);
    return grown;
  }

  int size() {
    return size;
  }

  int start(int i) {
    return pieces[MARGIN + i].start;
  }

  int end(int i) {
    return pieces[MARGIN + i].end;
  }

  String form(int i) {
    return text.substring(start(i), end(i));
  }

  /** Whether a line ends between a span and the next. */
  boolean endsLine(int i) {
    for (int at = end(i); at < start(i + 1); at++) {
      if (chars[at] != ' ' && Spacing.lineEnds(' ', chars[at]) > 0) {
        return true;
      }
    }
    return false;
  }

  /** Whether a span is this one character. */
  boolean is(int i, char sign) {
    Piece piece = pieces[MARGIN + i];
    return piece.last == sign && piece.length == 1;
  }

  /** Whether the next span follows without a space. */
  boolean touchesNext(int i) {
    return pieces[MARGIN + i].end == pieces[MARGIN + i + 1].start;
  }

  /** A span's first character; 0 beyond the text. */
  int first(int i) {
    return pieces[MARGIN + i].first;
  }

  /** A span's last character, folded; 0 beyond the text. */
  char last(int i) {
    return pieces[MARGIN + i].last;
  }

  int length(int i) {
    return pieces[MARGIN + i].length;
  }

  /** The hash of a span in lower case, with all digits alike. */
  long word(int i) {
    return pieces[MARGIN + i].word;
  }

  long suffix(int i, int length) {
    Piece piece = pieces[MARGIN + i];
    return piece.length <= length
        ? piece.word
        : Hashing.folded(folded, piece.end - length, piece.end);
  }

  /** The class of a span's first character: a, A, 0, or a sign as itself. */
  int kind(int i) {
    return pieces[MARGIN + i].kind;
  }

  private int classOf(int c, int at) {
    if (Character.isLetter(c)) {
      return Character.isUpperCase(c) ? 'A' : 'a';
    }
    return Character.isDigit(c) ? '0' : folded.charAt(at);
  }

  /** The hash of a span's first runs of character classes, as in Xx-d. */
  long shape(int i) {
    return pieces[MARGIN + i].shape;
  }

  private long shapeOf(int start, int end) {
    long hash = 0;
    int previous = 0;
    for (int at = start, runs = 0; at < Math.min(end, start + 24) && runs < 5; at++) {
      char c = chars[at];
      int kind = c >= 'a' && c <= 'z' ? 'a' : classOf(c, at);
      if (kind != previous) {
        hash = Hashing.mix(hash, kind);
        runs++;
      }
      previous = kind;
    }
    return hash;
  }
}
