package dev.graft.learn.linear;

import dev.graft.math.Kernels;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A growing sparse matrix with one row a feature key. Most features occur with a few labels and
 * list just those; a row that fills up turns dense, which is quicker to add.
 */
final class Rows {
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

  private final int width;

  // Open addressing on the key's top bits. A slot is the key and its row's offset in the two
  // arrays below, negated for a dense row; 0 is an empty slot. labels[offset - 1] is the row's
  // size. A sparse row is sorted by label, and has room up to the next power of two.
  private long[] slots;
  private char[] labels;
  private float[] values;
  private int rows;
  private int used;

  @SuppressWarnings("unused")
  private int prefetched;

  Rows(int width, int expectedRows, int expectedWeights) {
    this.width = width;
    slots = new long[Integer.highestOneBit(Math.max(8, expectedRows)) * 4];
    labels = new char[expectedRows + expectedWeights];
    values = new float[labels.length];
  }

  /** A copy that takes {@code width} labels, no fewer than the original. */
  Rows(Rows original, int width) {
    this.width = width;
    slots = original.slots.clone();
    labels = Arrays.copyOf(original.labels, original.used + original.used / 8);
    values = Arrays.copyOf(original.values, labels.length);
    rows = original.rows;
    used = original.used;
  }

  int width() {
    return width;
  }

  /** Adds the rows of some keys to the scores of the wanted labels, and perhaps of others. */
  void addTo(int[] keys, int from, int to, int @Nullable [] wanted, float[] scores) {
    prefetch(keys, from, to);
    boolean few = wanted != null && wanted.length * 8 < width;
    for (int i = from; i < to; i++) {
      int row = (int) slots[find(keys[i])];
      if (row > 0) {
        for (int end = row + labels[row - 1]; row < end; row++) {
          scores[labels[row]] += values[row];
        }
      } else if (row < 0) {
        int size = labels[-row - 1];
        if (wanted != null && few) {
          for (int label : wanted) {
            scores[label] += label < size ? values[label - row] : 0;
          }
        } else {
          KERNELS.add(values, -row, scores, 0, size);
        }
      }
    }
  }

  /**
   * Reads what {@link #addTo} will need in a loop without branches, where the processor waits for
   * many cache misses at once.
   */
  private void prefetch(int[] keys, int from, int to) {
    if (rows < CACHED_ROWS) {
      return;
    }
    int shift = Integer.numberOfLeadingZeros(slots.length - 1);
    int seen = 0;
    for (int i = from; i < to; i++) {
      int row = Math.abs((int) slots[keys[i] >>> shift]);
      seen |= labels[row] | Float.floatToRawIntBits(values[row]);
    }
    // The compiler drops reads that nothing uses. The write is too rare to slow other threads.
    if (seen == Integer.MAX_VALUE) {
      prefetched = seen;
    }
  }

  float get(int key, int label) {
    int at = indexOf((int) slots[find(key)], label);
    return at < 0 ? 0 : values[at];
  }

  /** Adds to a weight, and returns what it was before. */
  float add(int key, int label, float amount) {
    int at = indexOf((int) slots[find(key)], label);
    if (at < 0) {
      at = insert(key, label);
    }
    float before = values[at];
    values[at] += amount;
    return before;
  }

  /** Sets the whole row of a new key, from labels in ascending order. */
  void put(int key, int[] rowLabels, float[] weights, int size) {
    int row = allocate(key, size, isDense(size));
    for (int i = 0; i < size; i++) {
      if (row > 0) {
        labels[row + i] = (char) rowLabels[i];
      }
      values[row > 0 ? row + i : rowLabels[i] - row] = weights[i];
    }
  }

  void scale(float factor) {
    for (int i = 0; i < used; i++) {
      values[i] *= factor;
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

  /** Visits one row, by ascending label. */
  void forEach(int key, Visitor visitor) {
    int row = (int) slots[find(key)];
    int start = Math.abs(row);
    for (int i = 0, size = sizeOf(row); i < size; i++) {
      if (values[start + i] != 0) {
        visitor.visit(key, row > 0 ? labels[start + i] : i, values[start + i]);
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
        forEach((int) (slot >>> 32), visitor);
      }
    }
  }

  /** The slot that holds a key, or the empty one where it belongs. */
  private int find(int key) {
    long[] table = slots;
    int mask = table.length - 1;
    int at = key >>> Integer.numberOfLeadingZeros(mask);
    while (table[at] != 0 && (int) (table[at] >>> 32) != key) {
      at = (at + 1) & mask;
    }
    return at;
  }

  private int sizeOf(int row) {
    return row == 0 ? 0 : labels[Math.abs(row) - 1];
  }

  private boolean isDense(int size) {
    return size >= MIN_DENSE && size * DENSE_SHARE > width;
  }

  private int indexOf(int row, int label) {
    int size = sizeOf(row);
    if (row <= 0) {
      return label < size ? label - row : -1;
    }
    return Arrays.binarySearch(labels, row, row + size, (char) label);
  }

  /** Makes room for a label that a row lacks, and returns its index. */
  private int insert(int key, int label) {
    int old = (int) slots[find(key)];
    int size = sizeOf(old);
    if (old < 0 || isDense(size + 1)) {
      int start = -allocate(key, width, true);
      for (int i = 0; i < size; i++) {
        values[start + (old < 0 ? i : labels[old + i])] = values[Math.abs(old) + i];
      }
      return start + label;
    }
    int row = old;
    if (Integer.bitCount(size) <= 1) {
      row = allocate(key, size + 1, false);
      System.arraycopy(labels, old, labels, row, size);
      System.arraycopy(values, old, values, row, size);
    }
    int at = row + size;
    for (; at > row && labels[at - 1] > label; at--) {
      labels[at] = labels[at - 1];
      values[at] = values[at - 1];
    }
    labels[row - 1] = (char) (size + 1);
    labels[at] = (char) label;
    values[at] = 0;
    return at;
  }

  /** Points a key at a new row of zeros. A row that it had stays behind unused. */
  private int allocate(int key, int size, boolean dense) {
    int start = used + 1;
    used = start + (dense ? width : Integer.highestOneBit(2 * size - 1));
    if (used > labels.length) {
      labels = Arrays.copyOf(labels, used + used / 2);
      values = Arrays.copyOf(values, labels.length);
    }
    labels[start - 1] = (char) (dense ? width : size);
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
