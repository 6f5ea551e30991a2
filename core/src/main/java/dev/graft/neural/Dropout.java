package dev.graft.neural;

import dev.graft.learn.Hashing;
import dev.graft.math.Kernels;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;

/**
 * Inverted dropout. A mask is a slice of one random table at a random offset, so it costs one
 * random number, and the same number gives it again for the gradient.
 */
public final class Dropout {
  /** What a network runs with. */
  public static final Dropout NONE = new Dropout(new float[0], () -> 0);

  private static final int OFFSETS = 8192;
  private static final int SLICE = 1024;

  private final float[] table;

  private final LongSupplier seeds;

  private Dropout(float[] table, LongSupplier seeds) {
    this.table = table;
    this.seeds = seeds;
  }

  static Dropout of(double rate, SplittableRandom random) {
    float[] table = new float[OFFSETS + SLICE];
    for (int i = 0; i < table.length; i++) {
      table[i] = random.nextDouble() < rate ? 0 : (float) (1 / (1 - rate));
    }
    return new Dropout(table, () -> 0);
  }

  /** The same for one thread's pass, which draws its masks from this source. */
  Dropout drawing(SplittableRandom random) {
    return new Dropout(table, random::nextLong);
  }

  /** Masks the first {@code n} values anew, and returns the seed of that mask. */
  public long draw(float[] x, int n) {
    long seed = seeds.getAsLong();
    apply(seed, x, n);
    return seed;
  }

  /** Masks the first {@code n} values as the seed says. */
  public void apply(long seed, float[] x, int n) {
    for (int from = 0; table.length > 0 && from < n; from += SLICE) {
      int offset = (int) (Hashing.mix(seed, from) >>> 40) % OFFSETS;
      Kernels.get().product(x, from, table, offset, x, from, Math.min(SLICE, n - from));
    }
  }
}
