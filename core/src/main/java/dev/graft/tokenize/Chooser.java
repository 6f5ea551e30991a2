package dev.graft.tokenize;

import dev.graft.learn.linear.Chain;
import dev.graft.learn.linear.FeatureBuffer;
import dev.graft.learn.linear.LinearModel;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * Makes one kind of decision, from left to right. The same passes over a text serve to tokenize it,
 * with a model, and to collect training examples, with the gold answers.
 */
abstract class Chooser {
  static final int[] BINARY = {0, 1};

  final Chain chain = new Chain();

  /** Starts a decision, and returns the buffer for its features. */
  final FeatureBuffer begin() {
    chain.clear();
    return chain.features();
  }

  /**
   * Picks one of the allowed labels: the first, if there is no evidence.
   *
   * @param offset the place in the text that the decision is about
   */
  abstract int choose(int offset, int[] allowed);

  static Chooser of(LinearModel model) {
    float[] scores = new float[model.labels()];
    return new Chooser() {
      @Override
      int choose(int offset, int[] allowed) {
        model.score(chain.features(), 0, chain.features().size(), allowed, scores);
        int best = allowed[0];
        for (int label : allowed) {
          best = scores[label] > scores[best] ? label : best;
        }
        return best;
      }
    };
  }

  /** Gives the gold label for each offset, and adds the decision to {@code examples}. */
  static Chooser oracle(IntUnaryOperator gold, List<Chain> examples) {
    return new Chooser() {
      @Override
      int choose(int offset, int[] allowed) {
        int label = gold.applyAsInt(offset);
        chain.endPosition(allowed, label);
        examples.add(chain.copy());
        return label;
      }
    };
  }
}
