package dev.graft.tag;

import dev.graft.learn.linear.Chain;
import dev.graft.learn.linear.LinearModel;
import dev.graft.learn.linear.Loss;
import dev.graft.learn.linear.Pegasos;
import dev.graft.stage.Training;
import dev.graft.text.Sentence;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the tagger's linear models are fitted.
 *
 * @param evidence what the data weighs against a prior, up to 1: a few sentences teach mostly their
 *     own accidents
 */
record Svm(double cost, int epochs, double evidence, Training training) {
  /** The words from which data has its full weight, and those that the least data counts as. */
  private static final double ENOUGH_WORDS = 2000;

  private static final double LEAST_WORDS = 50;

  static double evidence(List<Sentence> data) {
    return Math.min(
        1, (LEAST_WORDS + data.stream().mapToLong(Sentence::size).sum()) / ENOUGH_WORDS);
  }

  private static final int BATCH = 4;
  private static final float SMALLEST_WEIGHT = 0.01f;

  LinearModel fit(
      LinearModel prior, int labels, List<Chain> examples, Loss<Chain> loss, String task) {
    double lambda = 1 / (cost * (prior.labels() == 0 ? 1 : evidence) * examples.size());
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
