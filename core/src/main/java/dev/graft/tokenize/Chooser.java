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

  /** Half of the margin that the learner seeks. */
  private static final float RULE_MARGIN = 0.5f;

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

  /**
   * Decides where a built-in rule gives the first label. Its features are its own, so that it holds
   * until the data keeps showing otherwise, or shows it for these very words.
   */
  int overrule(int offset, int[] allowed) {
    return favour(offset, allowed, RULE_MARGIN);
  }

  /** Whether it collects examples, and so wants to be asked even where the answer is plain. */
  boolean isLearning() {
    return false;
  }

  /** Decides with a head start for the first label. */
  int favour(int offset, int[] allowed, float margin) {
    return choose(offset, allowed);
  }

  static Chooser of(LinearModel model) {
    float[] scores = new float[model.labels()];
    return new Chooser() {
      @Override
      int choose(int offset, int[] allowed) {
        return favour(offset, allowed, 0);
      }

      @Override
      int favour(int offset, int[] allowed, float margin) {
        model.score(chain.features(), 0, chain.features().size(), allowed, scores);
        scores[allowed[0]] += margin;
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
    return oracle(gold, examples, false);
  }

  /** The same, which may follow the built-in rules and learn nothing where they apply. */
  static Chooser oracle(IntUnaryOperator gold, List<Chain> examples, boolean keepsRules) {
    return new Chooser() {
      @Override
      boolean isLearning() {
        return true;
      }

      @Override
      int overrule(int offset, int[] allowed) {
        return keepsRules ? allowed[0] : choose(offset, allowed);
      }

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
