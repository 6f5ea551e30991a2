package dev.graft.neural;

import dev.graft.eval.Counts;

/**
 * The learning rate, which falls to zero in the last epoch, and the epoch that is the last. A run
 * ends early once held-out accuracy has stayed clearly under its best for a quarter of the epochs.
 * Much of the gain comes as the rate falls, so it does not stop dead, but cools down.
 */
final class EarlyStopping {
  private static final double WARM_UP = 0.03;
  private static final int COOL_DOWN = 4;

  private final int epochs;
  private int end;
  private double slope;
  private double best;
  private int worseEpochs;

  EarlyStopping(int epochs, double peakRate) {
    this.epochs = epochs;
    end = epochs;
    slope = peakRate / epochs;
  }

  int end() {
    return end;
  }

  /** The rate after so many epochs. */
  double rate(double now) {
    return slope * (end - now) * Math.min(1, now / (WARM_UP * epochs));
  }

  /** Takes the held-out score after so many epochs, and tells whether it is the best so far. */
  boolean isBest(Counts score, int done) {
    double share = score.correct() / (double) score.gold();
    boolean clearlyUnder = share < best - 2 * Math.sqrt(share * (1 - share) / score.gold());
    worseEpochs = clearlyUnder ? worseEpochs + 1 : 0;
    if (share >= best) {
      best = share;
      return true;
    }
    if (worseEpochs > epochs / 4 && end > done + COOL_DOWN) {
      slope *= (double) (end - done) / COOL_DOWN;
      end = done + COOL_DOWN;
    }
    return false;
  }

  /** Whether to go back to the best epoch. Always picking the luckiest one costs half a point. */
  boolean endedWorse() {
    return worseEpochs > 0;
  }
}
