package dev.graft.format.columns;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Shares the strings of recent cells. Most cells repeat, so this saves memory and lets later stages
 * reuse a string's hash. A collision just replaces the older string.
 */
final class StringPool {
  static final long MULTIPLIER = 0x9e3779b97f4a7c15L;

  private static final int MAX_BITS = 14;
  private static final int MAX_LENGTH = 200;

  /** The pool starts small, since a corpus may have a file for each sentence. */
  private int bits = MAX_BITS - 6;

  private int misses;

  /** Of a short cell, its length and bytes; of a longer one, its hash, made negative. */
  private long[] keys = new long[1 << bits];

  private byte[][] longCells = new byte[1 << bits][];
  private String[] strings = new String[1 << bits];

  /**
   * A cell's text, without spaces around it; null if nothing is left.
   *
   * @param hash for fewer than eight bytes, the bytes themselves
   */
  @Nullable String get(byte[] text, int start, int end, long hash) {
    int length = end - start;
    long key = length < Long.BYTES ? (hash << 4) + length + 1 : hash | Long.MIN_VALUE;
    int slot = (int) ((key * MULTIPLIER) >>> (Long.SIZE - bits));
    if (keys[slot] == key
        && (key > 0
            || Arrays.equals(longCells[slot], 0, longCells[slot].length, text, start, end))) {
      return strings[slot];
    }
    String string = new String(text, start, length, StandardCharsets.UTF_8);
    // Not trim(), which would also take control characters from a word.
    if (string.startsWith(" ") || string.endsWith(" ")) {
      string = string.strip();
    }
    if (string.isEmpty()) {
      return null;
    }
    if (length <= MAX_LENGTH) {
      keys[slot] = key;
      strings[slot] = string;
      if (key < 0) {
        longCells[slot] = Arrays.copyOfRange(text, start, end);
      }
    }
    if (bits < MAX_BITS && ++misses > 2 * keys.length) {
      grow();
    }
    return string;
  }

  private void grow() {
    bits = MAX_BITS;
    keys = new long[1 << bits];
    longCells = new byte[1 << bits][];
    strings = new String[1 << bits];
  }
}
