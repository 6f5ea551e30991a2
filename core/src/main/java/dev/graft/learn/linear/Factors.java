package dev.graft.learn.linear;

import org.jspecify.annotations.Nullable;

/**
 * Labels that are made of parts, and score the sum of their parts' scores, so that a rare label
 * learns from all that share a part with it (Müller et al. 2013). The model's labels are the parts.
 */
public final class Factors {
  private final int[][] parts;

  /** Takes over the numbers of each label's parts. */
  public Factors(int[][] parts) {
    this.parts = parts;
  }

  /** Weights for parts, seen as weights for labels. It holds scratch space: use one a thread. */
  public Weights view(Weights weights) {
    float[] partScores = new float[weights.labels()];
    return new Weights() {
      @Override
      public int labels() {
        return parts.length;
      }

      @Override
      public void score(
          FeatureBuffer features, int from, int to, int @Nullable [] wanted, float[] scores) {
        weights.score(features, from, to, null, partScores);
        for (int i = 0; i < (wanted == null ? parts.length : wanted.length); i++) {
          int label = wanted == null ? i : wanted[i];
          float sum = 0;
          for (int part : parts[label]) {
            sum += partScores[part];
          }
          scores[label] = sum;
        }
      }

      @Override
      public float weight(int key, int label) {
        float sum = 0;
        for (int part : parts[label]) {
          sum += weights.weight(key, part);
        }
        return sum;
      }
    };
  }

  /** A loss over labels, as a loss over their parts. */
  public <X> Loss<X> loss(Loss<X> loss) {
    Update whole = new Update();
    return (example, weights, update) -> {
      whole.clear();
      double value = loss.evaluate(example, view(weights), whole);
      whole.forEach(
          (key, label, amount) -> {
            for (int part : parts[label]) {
              update.add(key, part, amount);
            }
          });
      return value;
    };
  }
}
