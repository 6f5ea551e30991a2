package dev.graft.tag;

import org.jspecify.annotations.Nullable;

/**
 * Remembers recent results by a 64-bit hash, in bounded memory. Threads share it without locks:
 * values are immutable, and a lost one is just worked out again.
 */
final class Memo<V> {
  private static final int BITS = 16;

  /** Longer words seldom recur, and would take up any amount of memory. */
  private static final int LONGEST_WORD = 40;

  private record Slot<V>(long key, V value) {}

  @SuppressWarnings("unchecked")
  private final @Nullable Slot<V>[] slots = (Slot<V>[]) new Slot<?>[1 << BITS];

  private static int index(long key) {
    return (int) ((key * 0x9e3779b97f4a7c15L) >>> (Long.SIZE - BITS));
  }

  @Nullable V get(long key) {
    Slot<V> slot = slots[index(key)];
    return slot != null && slot.key == key ? slot.value : null;
  }

  void put(long key, String word, V value) {
    if (word.length() <= LONGEST_WORD) {
      slots[index(key)] = new Slot<>(key, value);
    }
  }
}
