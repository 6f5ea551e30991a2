package dev.graft.math;

/** Scores to probabilities. A score of negative infinity marks a choice that is ruled out. */
public final class Softmax {
  private Softmax() {}

  /** The index of the highest of the first {@code n} scores. */
  public static int argmax(float[] scores, int n) {
    int best = 0;
    for (int i = 1; i < n; i++) {
      if (scores[i] > scores[best]) {
        best = i;
      }
    }
    return best;
  }

  /** Replaces the first {@code n} scores, of which one at least is finite, by probabilities. */
  public static void apply(float[] scores, int n) {
    float top = scores[argmax(scores, n)];
    float sum = 0;
    for (int i = 0; i < n; i++) {
      // Most choices are far behind, and below a float's precision in the sum.
      float behind = scores[i] - top;
      scores[i] = behind < -17 ? 0 : (float) Math.exp(behind);
      sum += scores[i];
    }
    for (int i = 0; i < n; i++) {
      scores[i] /= sum;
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
