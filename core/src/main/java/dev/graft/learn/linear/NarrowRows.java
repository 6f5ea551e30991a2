package dev.graft.learn.linear;

import static dev.graft.learn.linear.LinearModel.RESOLUTION;

import org.jspecify.annotations.Nullable;

/**
 * The stored weights of a model with one label or two. They lie beside their key, so that a feature
 * costs one cache miss where {@link Rows} has two.
 */
final class NarrowRows implements WeightTable {
  static final int MAX_WIDTH = 2;

  private static final double LOAD = 0.4;

  private final int width;

  /** The places at which a search may start. */
  private final int homes;

  // By ascending key, each at its home or in the next free slot. A slot is the key, and two weights
  // of 16 bits in units of the resolution; 0 is an empty one.
  private final long[] slots;
  private int last = -1;

  @SuppressWarnings("unused")
  private int prefetched;

  /** Room for so many keys, of which no run pushes one more than {@code crowd} from its home. */
  NarrowRows(int width, int count, int crowd) {
    this.width = width;
    homes = (int) (count / LOAD) + 1;
    slots = new long[homes + Math.min(count, crowd) + 2];
  }

  /** Adds the row of a key above all earlier ones; false if a weight is too large to fit. */
  boolean append(int key, int[] labels, float[] weights, int size) {
    long slot = (long) key << Integer.SIZE;
    for (int i = 0; i < size; i++) {
      int units = (int) (weights[i] * RESOLUTION);
      if (units != (short) units) {
        return false;
      }
      slot |= (long) (units & 0xffff) << (Short.SIZE * labels[i]);
    }
    last = Math.max(last + 1, home(key));
    slots[last] = slot;
    return true;
  }

  private int home(int key) {
    return (int) ((Integer.toUnsignedLong(key) * homes) >>> Integer.SIZE);
  }

  @Override
  public int width() {
    return width;
  }

  @Override
  public void addTo(int[] keys, int from, int to, int @Nullable [] wanted, float[] scores) {
    // In a loop this short, the processor waits for many cache misses at once.
    int seen = 0;
    for (int i = from; i < to; i++) {
      seen |= (int) slots[home(keys[i])];
    }
    // The compiler drops reads that nothing uses. The write is too rare to slow other threads.
    if (seen == 0x5bd1e995) {
      prefetched = seen;
    }
    int first = 0;
    int second = 0;
    for (int i = from; i < to; i++) {
      int both = find(keys[i]);
      first += (short) both;
      second += both >> Short.SIZE;
    }
    scores[0] += first / RESOLUTION;
    if (width > 1) {
      scores[1] += second / RESOLUTION;
    }
  }

  /** A key's weights. The first two slots settle most keys, and are tried without a branch. */
  private int find(int key) {
    int at = home(key);
    long next = slots[at + 1];
    int both = Rows.valueIfHeld(slots[at], key) | Rows.valueIfHeld(next, key);
    // An empty slot counts as the highest key.
    long wanted = Integer.toUnsignedLong(key);
    for (at += 2; (next - 1) >>> Integer.SIZE < wanted; at++) {
      next = slots[at];
      both |= Rows.valueIfHeld(next, key);
    }
    return both;
  }

  @Override
  public boolean has(int key) {
    return find(key) != 0;
  }

  @Override
  public float get(int key, int label) {
    return label < width ? (short) (find(key) >> (Short.SIZE * label)) / RESOLUTION : 0;
  }

  @Override
  public Rows rows() {
    int count = (int) (homes * LOAD) + 1;
    Rows rows = new Rows(width, count, (1 + 2 * width) * count);
    int[] labels = new int[width];
    float[] weights = new float[width];
    for (long slot : slots) {
      int size = 0;
      for (int label = 0; slot != 0 && label < width; label++) {
        labels[size] = label;
        weights[size] = (short) (slot >> (Short.SIZE * label)) / RESOLUTION;
        size += weights[size] == 0 ? 0 : 1;
      }
      if (size > 0) {
        rows.put((int) (slot >>> Integer.SIZE), labels, weights, size);
      }
    }
    return rows;
  }
}
