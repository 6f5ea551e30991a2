package dev.graft.learn.linear;

import dev.graft.math.Softmax;

/**
 * Chooses one of a chain's positions, whose label is then 1 while all others are 0. The choices
 * share one weight a feature, so they need not be known in advance. Use one a thread.
 */
public final class Ranker implements Decoder {
  private final float[] scores = new float[1];

  @Override
  public int[] decode(Chain chain, Weights weights) {
    int[] labels = new int[chain.length()];
    labels[Softmax.argmax(scores(chain, weights), labels.length)] = 1;
    return labels;
  }

  /** Only the chosen position has one. */
  @Override
  public float margin(Chain chain, Weights weights, int[] path, int position) {
    return path[position] == 1 ? Softmax.lead(scores(chain, weights), position) : 0;
  }

  /** The score of each choice. */
  public float[] scores(Chain chain, Weights weights) {
    float[] all = new float[chain.length()];
    for (int i = 0; i < all.length; i++) {
      all[i] = score(chain, i, weights);
    }
    return all;
  }

  @Override
  public double evaluate(Chain chain, Weights weights, Update update) {
    int right = -1;
    int rival = -1;
    float top = Float.NEGATIVE_INFINITY;
    for (int i = 0; i < chain.length(); i++) {
      if (chain.gold(i) == 1) {
        right = i;
        continue;
      }
      float score = score(chain, i, weights);
      if (score > top) {
        top = score;
        rival = i;
      }
    }
    float hinge = right < 0 ? 0 : 1 + top - score(chain, right, weights);
    if (hinge <= 0) {
      return 0;
    }
    update.add(chain.features(), chain.start(right), chain.end(right), 0, 1);
    update.add(chain.features(), chain.start(rival), chain.end(rival), 0, -1);
    return hinge;
  }

  private float score(Chain chain, int position, Weights weights) {
    weights.score(chain.features(), chain.start(position), chain.end(position), null, scores);
    return scores[0];
  }
}
