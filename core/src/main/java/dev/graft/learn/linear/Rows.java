package dev.graft.learn.linear;

import dev.graft.math.Kernels;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A growing sparse matrix with one row a feature key. Most features occur with a few labels and
 * list just those; a row that fills up turns dense, which is quicker to add.
 */
final class Rows implements WeightTable {
  /** Receives a weight that is not zero. */
  interface Visitor {
    void visit(int key, int label, float weight);
  }

  /** A row is dense once it holds more than this share of the labels. */
  private static final int DENSE_SHARE = 5;

  private static final int MIN_DENSE = 4;

  /** Fewer rows than this stay in the cache. */
  private static final int CACHED_ROWS = 20_000;

  private static final Kernels KERNELS = Kernels.get();

  private static final ThreadLocal<int[]> FOUND = ThreadLocal.withInitial(() -> new int[128]);

  private final int width;

  // Open addressing on the key's top bits. A slot is the key and its row's offset in the cells,
  // negated for a dense row; 0 is an empty slot. The cell before a row holds its size. A dense row
  // is its weights. A sparse one is pairs of a label and a weight, sorted by label, with room up to
  // the next power of two. Sizes and labels are integers' bits, so that a row is one cache miss.
  private long[] slots;
  private float[] cells;
  private int rows;
  private int used;

  @SuppressWarnings("unused")
  private int prefetched;

  Rows(int width, int expectedRows, int expectedCells) {
    this.width = width;
    slots = new long[Integer.highestOneBit(Math.max(8, expectedRows)) * 4];
    cells = new float[expectedCells];
  }

  /** A copy that takes {@code width} labels, no fewer than the original. */
  Rows(Rows original, int width) {
    this.width = width;
    slots = original.slots.clone();
    cells = Arrays.copyOf(original.cells, original.used + original.used / 8);
    rows = original.rows;
    used = original.used;
  }

  @Override
  public Rows rows() {
    return this;
  }

  @Override
  public int width() {
    return width;
  }

  @Override
  public void addTo(int[] keys, int from, int to, int @Nullable [] wanted, float[] scores) {
    int[] found = FOUND.get();
    for (int start = from; start < to; start += found.length) {
      int count = findRows(keys, start, Math.min(to, start + found.length), found);
      addRows(found, count, wanted, scores);
    }
  }

  /**
   * Lists the rows of those keys that have one. Whether a key has a row cannot be predicted, so the
   * first two slots, which settle nine keys in ten, are tried by arithmetic and not by branches.
   */
  private int findRows(int[] keys, int from, int to, int[] found) {
    long[] table = slots;
    int mask = table.length - 1;
    int shift = Integer.numberOfLeadingZeros(mask);
    int seen = touchSlots(keys, from, to);
    int count = 0;
    for (int i = from; i < to; i++) {
      int key = keys[i];
      long first = table[(key >>> shift) & mask];
      long second = table[((key >>> shift) + 1) & mask];
      int row = valueIfHeld(first, key) | valueIfHeld(second, key);
      if ((isSet((int) first) & isSet((int) second) & ~isSet(row)) != 0) {
        row = (int) table[find(key)];
      }
      found[count] = row;
      count -= isSet(row);
    }
    for (int i = 0; i < count; i++) {
      seen |= integer(Math.abs(found[i]) - 1);
    }
    keep(seen);
    return count;
  }

  /** The lower half of a slot if the upper one is the key, else 0. */
  static int valueIfHeld(long slot, int key) {
    return (int) slot & ~isSet((int) (slot >>> 32) ^ key);
  }

  /** All ones if the number is not 0, else 0. */
  private static int isSet(int number) {
    return (number | -number) >> 31;
  }

  private void addRows(int[] found, int count, int @Nullable [] wanted, float[] scores) {
    boolean few = wanted != null && wanted.length * 8 < width;
    for (int i = 0; i < count; i++) {
      int row = found[i];
      if (row > 0) {
        int end = row + 2 * integer(row - 1);
        do {
          scores[integer(row)] += cells[row + 1];
          row += 2;
        } while (row < end);
      } else {
        int size = integer(-row - 1);
        if (wanted != null && few) {
          for (int label : wanted) {
            scores[label] += label < size ? cells[label - row] : 0;
          }
        } else {
          KERNELS.add(cells, -row, scores, 0, size);
        }
      }
    }
  }

  /** Brings the rows of some keys into the cache. */
  void prefetch(int[] keys, int from, int to) {
    if (rows >= CACHED_ROWS) {
      int[] found = FOUND.get();
      for (int start = from; start < to; start += found.length) {
        findRows(keys, start, Math.min(to, start + found.length), found);
      }
    }
  }

  /** In a loop this short, the processor waits for many cache misses at once. */
  private int touchSlots(int[] keys, int from, int to) {
    int shift = Integer.numberOfLeadingZeros(slots.length - 1);
    int seen = 0;
    for (int i = from; rows >= CACHED_ROWS && i < to; i++) {
      seen |= (int) slots[keys[i] >>> shift];
    }
    return seen;
  }

  /** The compiler drops reads that nothing uses. The write is too rare to slow other threads. */
  private void keep(int seen) {
    if (seen == 0x5bd1e995) {
      prefetched = seen;
    }
  }

  @Override
  public boolean has(int key) {
    return slots[find(key)] != 0;
  }

  @Override
  public float get(int key, int label) {
    int at = indexOf((int) slots[find(key)], label);
    return at < 0 ? 0 : cells[at];
  }

  /** Adds to a weight, and returns what it was before. */
  float add(int key, int label, float amount) {
    int at = indexOf((int) slots[find(key)], label);
    if (at < 0) {
      at = insert(key, label);
    }
    float before = cells[at];
    cells[at] += amount;
    return before;
  }

  /** Sets the whole row of a new key, from labels in ascending order. */
  void put(int key, int[] labels, float[] weights, int size) {
    int row = allocate(key, size, isDense(size));
    for (int i = 0; i < size; i++) {
      if (row > 0) {
        setInteger(row + 2 * i, labels[i]);
      }
      cells[weightAt(row, row > 0 ? i : labels[i])] = weights[i];
    }
  }

  /** Makes room for this many times the weights so far, and a little more. */
  void reserve(double times) {
    cells = Arrays.copyOf(cells, (int) (1.05 * times * used));
  }

  void scale(float factor) {
    for (long slot : slots) {
      for (int i = sizeOf((int) slot) - 1; i >= 0; i--) {
        cells[weightAt((int) slot, i)] *= factor;
      }
    }
  }

  /** The keys in ascending order, as unsigned numbers. */
  int[] keys() {
    int[] keys = new int[rows];
    int count = 0;
    for (long slot : slots) {
      if (slot != 0) {
        keys[count++] = (int) (slot >>> 32) ^ Integer.MIN_VALUE;
      }
    }
    Arrays.sort(keys);
    for (int i = 0; i < count; i++) {
      keys[i] ^= Integer.MIN_VALUE;
    }
    return keys;
  }

  /** Copies a row's weights that are not zero, by ascending label, and returns their number. */
  int copyRow(int key, int[] labels, float[] weights) {
    int row = (int) slots[find(key)];
    int count = 0;
    for (int i = 0, size = sizeOf(row); i < size; i++) {
      labels[count] = labelAt(row, i);
      weights[count] = cells[weightAt(row, i)];
      count += weights[count] == 0 ? 0 : 1;
    }
    return count;
  }

  private void visit(int key, int row, Visitor visitor) {
    for (int i = 0, size = sizeOf(row); i < size; i++) {
      float weight = cells[weightAt(row, i)];
      if (weight != 0) {
        visitor.visit(key, labelAt(row, i), weight);
      }
    }
  }

  /** Visits every row. */
  void forEach(Visitor visitor) {
    // An odd stride visits each slot once. In slot order, keys would pile up in a growing copy.
    int mask = slots.length - 1;
    for (int i = 0; i <= mask; i++) {
      long slot = slots[(i * 0x9e3779b1) & mask];
      if (slot != 0) {
        visit((int) (slot >>> 32), (int) slot, visitor);
      }
    }
  }

  /** The slot that holds a key, or the empty one where it belongs. */
  private int find(int key) {
    long[] table = slots;
    int mask = table.length - 1;
    int at = key >>> Integer.numberOfLeadingZeros(mask);
    while ((int) (table[at] >>> 32) != key && table[at] != 0) {
      at = (at + 1) & mask;
    }
    return at;
  }

  private int integer(int cell) {
    return Float.floatToRawIntBits(cells[cell]);
  }

  private void setInteger(int cell, int value) {
    cells[cell] = Float.intBitsToFloat(value);
  }

  private int sizeOf(int row) {
    return row == 0 ? 0 : integer(Math.abs(row) - 1);
  }

  private int labelAt(int row, int entry) {
    return row > 0 ? integer(row + 2 * entry) : entry;
  }

  private static int weightAt(int row, int entry) {
    return row > 0 ? row + 2 * entry + 1 : entry - row;
  }

  private boolean isDense(int size) {
    return size >= MIN_DENSE && size * DENSE_SHARE > width;
  }

  /** The cell of a label's weight, or -1. */
  private int indexOf(int row, int label) {
    int size = sizeOf(row);
    if (row <= 0) {
      return label < size ? label - row : -1;
    }
    int entry = 0;
    for (int half = size / 2; half > 0; size -= half, half = size / 2) {
      entry += labelAt(row, entry + half) <= label ? half : 0;
    }
    return labelAt(row, entry) == label ? weightAt(row, entry) : -1;
  }

  /** Makes room for a label that a row lacks, and returns the cell of its weight. */
  private int insert(int key, int label) {
    int old = (int) slots[find(key)];
    int size = sizeOf(old);
    if (old < 0 || isDense(size + 1)) {
      int row = allocate(key, width, true);
      for (int i = 0; i < size; i++) {
        cells[weightAt(row, labelAt(old, i))] = cells[weightAt(old, i)];
      }
      return weightAt(row, label);
    }
    int row = old;
    if (Integer.bitCount(size) <= 1) {
      row = allocate(key, size + 1, false);
      System.arraycopy(cells, old, cells, row, 2 * size);
    }
    int at = row + 2 * size;
    for (; at > row && integer(at - 2) > label; at -= 2) {
      cells[at] = cells[at - 2];
      cells[at + 1] = cells[at - 1];
    }
    setInteger(row - 1, size + 1);
    setInteger(at, label);
    cells[at + 1] = 0;
    return at + 1;
  }

  /** Points a key at a new row of zeros. A row that it had stays behind unused. */
  private int allocate(int key, int size, boolean dense) {
    int start = used + 1;
    used = start + (dense ? width : 2 * Integer.highestOneBit(2 * size - 1));
    if (used > cells.length) {
      cells = Arrays.copyOf(cells, used + used / 2);
    }
    setInteger(start - 1, dense ? width : size);
    int row = dense ? -start : start;
    int at = find(key);
    rows += slots[at] == 0 ? 1 : 0;
    slots[at] = (long) key << 32 | Integer.toUnsignedLong(row);
    if (2 * rows > slots.length) {
      long[] old = slots;
      slots = new long[2 * old.length];
      for (long slot : old) {
        if (slot != 0) {
          slots[find((int) (slot >>> 32))] = slot;
        }
      }
    }
    return row;
  }
}
