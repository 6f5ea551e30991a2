package dev.graft.learn;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.Arrays;

/**
 * Clusters symbols by their neighbours on both sides, with the predictive exchange algorithm
 * (Uszkoreit and Brants 2008): each in turn moves to the cluster that makes the sequence likeliest.
 */
public final class Exchange {
  private static final int PASSES = 8;

  private final int symbols;

  // For each symbol: its contexts, which are a left neighbour or `symbols` plus a right one; how
  // often it has each; and the sum of that.
  private final int[][] contexts;
  private final int[][] counts;
  private final int[] totals;

  /** n log n for every count that can occur. */
  private final double[] entropy;

  /** Counts a sequence of numbers below {@code symbols}, best numbered by falling frequency. */
  public Exchange(int[] sequence, int symbols) {
    this.symbols = symbols;
    Int2IntOpenHashMap[] seen = new Int2IntOpenHashMap[symbols];
    Arrays.setAll(seen, symbol -> new Int2IntOpenHashMap(4));
    for (int i = 1; i < sequence.length; i++) {
      seen[sequence[i]].addTo(sequence[i - 1], 1);
      seen[sequence[i - 1]].addTo(symbols + sequence[i], 1);
    }
    contexts = new int[symbols][];
    counts = new int[symbols][];
    totals = new int[symbols];
    for (int symbol = 0; symbol < symbols; symbol++) {
      contexts[symbol] = seen[symbol].keySet().toIntArray();
      counts[symbol] = Arrays.stream(contexts[symbol]).map(seen[symbol]::get).toArray();
      totals[symbol] = Arrays.stream(counts[symbol]).sum();
    }
    entropy = new double[2 * sequence.length + 1];
    Arrays.setAll(entropy, n -> n == 0 ? 0 : n * Math.log(n));
  }

  /** Each symbol's cluster, from 0 to {@code size - 1}. */
  public int[] cluster(int size) {
    int[] clusters = new int[symbols];
    int[] together = new int[Math.multiplyExact(2 * symbols, size)];
    int[] mass = new int[size];
    for (int symbol = 0; symbol < symbols; symbol++) {
      clusters[symbol] = symbol % size;
      count(symbol, clusters[symbol], 1, together, mass);
    }
    for (int pass = 0; pass < PASSES; pass++) {
      for (int symbol = 0; symbol < symbols; symbol++) {
        count(symbol, clusters[symbol], -1, together, mass);
        clusters[symbol] = best(symbol, together, mass);
        count(symbol, clusters[symbol], 1, together, mass);
      }
    }
    return clusters;
  }

  private void count(int symbol, int cluster, int sign, int[] together, int[] mass) {
    mass[cluster] += sign * totals[symbol];
    for (int k = 0; k < contexts[symbol].length; k++) {
      together[contexts[symbol][k] * mass.length + cluster] += sign * counts[symbol][k];
    }
  }

  private int best(int symbol, int[] together, int[] mass) {
    double[] gains = new double[mass.length];
    for (int k = 0; k < contexts[symbol].length; k++) {
      int row = contexts[symbol][k] * mass.length;
      int count = counts[symbol][k];
      for (int cluster = 0; cluster < gains.length; cluster++) {
        int before = together[row + cluster];
        gains[cluster] += entropy[before + count] - entropy[before];
      }
    }
    int best = 0;
    for (int cluster = 0; cluster < gains.length; cluster++) {
      gains[cluster] -= entropy[mass[cluster] + totals[symbol]] - entropy[mass[cluster]];
      best = gains[cluster] > gains[best] ? cluster : best;
    }
    return best;
  }
}
