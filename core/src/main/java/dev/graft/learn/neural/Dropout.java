package dev.graft.learn.neural;

import dev.graft.learn.Hashing;
import dev.graft.math.Kernels;
import java.util.SplittableRandom;

/**
 * Inverted dropout. A mask is a slice of one random table at a random offset, so it costs one
 * random number, and the same number gives it again for the gradient.
 */
public final class Dropout {
  public static final Dropout NONE = new Dropout(new float[0]);

  private static final int OFFSETS = 8192;
  private static final int SLICE = 1024;

  private final float[] table;

  private Dropout(float[] table) {
    this.table = table;
  }

  public static Dropout of(double rate, SplittableRandom random) {
    float[] table = new float[OFFSETS + SLICE];
    for (int i = 0; i < table.length; i++) {
      table[i] = random.nextDouble() < rate ? 0 : (float) (1 / (1 - rate));
    }
    return new Dropout(table);
  }

  /** Writes the first {@code n} values of x, masked as the seed says, to y, which may be x. */
  public void apply(long seed, float[] x, float[] y, int n) {
    if (table.length == 0) {
      if (x != y) {
        System.arraycopy(x, 0, y, 0, n);
      }
      return;
    }
    for (int from = 0; from < n; from += SLICE) {
      int offset = (int) (Hashing.mix(seed, from) >>> 40) % OFFSETS;
      Kernels.get().product(x, from, table, offset, y, from, Math.min(SLICE, n - from));
    }
  }
}
