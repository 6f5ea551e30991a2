package dev.graft.format;

import dev.graft.text.Sentence;
import java.util.Arrays;

/**
 * Shares the strings of recent cells. Most cells repeat, so this saves memory and lets later stages
 * reuse a string's hash. A collision just replaces the older string.
 */
final class StringPool {
  private static final int BITS = 14;
  private static final int MAX_LENGTH = 200;

  private final char[][] keys = new char[1 << BITS][];
  private final String[] strings = new String[1 << BITS];

  String get(char[] text, int start, int end, int hash) {
    if (end - start == 1 && text[start] == '_') {
      return Sentence.BLANK;
    }
    int slot = (hash * 0x9e3779b9) >>> (Integer.SIZE - BITS);
    char[] key = keys[slot];
    if (key != null && Arrays.equals(key, 0, key.length, text, start, end)) {
      return strings[slot];
    }
    String string = new String(text, start, end - start);
    if (end - start <= MAX_LENGTH) {
      keys[slot] = Arrays.copyOfRange(text, start, end);
      strings[slot] = string;
    }
    return string;
  }
}
