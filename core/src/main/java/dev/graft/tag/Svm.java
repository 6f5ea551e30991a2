package dev.graft.tag;

import dev.graft.learn.linear.Chain;
import dev.graft.learn.linear.LinearModel;
import dev.graft.learn.linear.Loss;
import dev.graft.learn.linear.Pegasos;
import dev.graft.stage.Training;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the tagger's linear models are fitted. */
record Svm(double cost, int epochs, Training training) {
  private static final int BATCH = 4;
  private static final float SMALLEST_WEIGHT = 0.01f;

  LinearModel fit(
      LinearModel prior, int labels, List<Chain> examples, Loss<Chain> loss, String task) {
    double lambda = 1 / (cost * examples.size());
    return new Pegasos(lambda, epochs, BATCH, SMALLEST_WEIGHT, training.seed())
        .train(prior, labels, examples, loss, training.progress(), "tag: " + task);
  }

  /** The allowed labels with the gold one, if that is known. */
  static int @Nullable [] including(int @Nullable [] allowed, int gold) {
    if (allowed == null || gold == Chain.UNKNOWN) {
      return allowed;
    }
    for (int label : allowed) {
      if (label == gold) {
        return allowed;
      }
    }
    int[] wider = Arrays.copyOf(allowed, allowed.length + 1);
    wider[wider.length - 1] = gold;
    return wider;
  }
}
