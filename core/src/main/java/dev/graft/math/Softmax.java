package dev.graft.math;

/** Scores to probabilities. A score of negative infinity marks a choice that is ruled out. */
public final class Softmax {
  private Softmax() {}

  /** The index of the highest of the first {@code n} scores. */
  public static int argmax(float[] scores, int n) {
    int best = 0;
    float top = n == 0 ? 0 : scores[0];
    for (int i = 1; i < n; i++) {
      if (scores[i] > top) {
        best = i;
        top = scores[i];
      }
    }
    return best;
  }

  /** Replaces the first {@code n} scores, of which one at least is finite, by probabilities. */
  public static void apply(float[] scores, int n) {
    Kernels.get().exponentiate(scores[argmax(scores, n)], scores, 0, n);
    float sum = 0;
    for (int i = 0; i < n; i++) {
      sum += scores[i];
    }
    float share = 1 / sum;
    for (int i = 0; i < n; i++) {
      scores[i] *= share;
    }
  }

  /** How far one score is ahead of the best other one. */
  public static float lead(float[] scores, int chosen) {
    float rival = Float.NEGATIVE_INFINITY;
    for (int i = 0; i < scores.length; i++) {
      rival = i == chosen ? rival : Math.max(rival, scores[i]);
    }
    return scores[chosen] - rival;
  }
}
