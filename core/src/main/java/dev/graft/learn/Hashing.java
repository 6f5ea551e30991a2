package dev.graft.learn;

/** Turns strings and their conjunctions into feature keys. Part of the model format. */
public final class Hashing {
  private static final long FNV_BASIS = 0xcbf29ce484222325L;
  private static final long FNV_PRIME = 0x100000001b3L;

  private Hashing() {}

  /** 64-bit FNV-1a over UTF-16 units. */
  public static long of(String text) {
    return of(text, 0, text.length());
  }

  public static long of(String text, int from, int to) {
    return extended(FNV_BASIS, text, from, to);
  }

  /** The hash of a text that has some more after it, given the text's own. */
  public static long extended(long start, String more) {
    return extended(start, more, 0, more.length());
  }

  public static long extended(long start, char more) {
    return (start ^ more) * FNV_PRIME;
  }

  private static long extended(long start, String text, int from, int to) {
    long hash = start;
    for (int i = from; i < to; i++) {
      hash = (hash ^ text.charAt(i)) * FNV_PRIME;
    }
    return hash;
  }

  /** The hash of a slice in lower case with every digit as 0, without making that string. */
  public static long folded(String text, int from, int to) {
    long hash = FNV_BASIS;
    for (int i = from; i < to; i++) {
      char c = text.charAt(i);
      if (c < 'a' || c > 'z') {
        c = c >= '0' && c <= '9' ? '0' : Character.toLowerCase(c);
      }
      hash = (hash ^ c) * FNV_PRIME;
    }
    return hash;
  }

  /** The text with every digit as 0. */
  public static String zeroed(String text) {
    char[] chars = text.toCharArray();
    for (int i = 0; i < chars.length; i++) {
      chars[i] = chars[i] >= '0' && chars[i] <= '9' ? '0' : chars[i];
    }
    return new String(chars);
  }

  /** The hash of a word's runs of character classes: "IL-2" and "Covid-19" are X-d and Xx-d. */
  public static long shape(String word) {
    long hash = FNV_BASIS;
    int last = 0;
    for (int i = 0; i < word.length(); i++) {
      char c = word.charAt(i);
      int kind = Character.isLetter(c) ? 'x' : Character.isDigit(c) ? 'd' : c;
      if (kind == 'x' && Character.isUpperCase(c)) {
        kind = 'X';
      }
      if (kind != last) {
        hash = (hash ^ kind) * FNV_PRIME;
      }
      last = kind;
    }
    return hash;
  }

  /** The key of an ordered pair of keys or small numbers. */
  public static long mix(long first, long second) {
    long hash = (first * 0x9e3779b97f4a7c15L + second + 1) * 0xbf58476d1ce4e5b9L;
    return hash ^ (hash >>> 29);
  }
}
