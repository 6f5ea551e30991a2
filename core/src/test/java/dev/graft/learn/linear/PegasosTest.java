package dev.graft.learn.linear;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.graft.learn.Progress;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PegasosTest {
  /**
   * One feature, three examples of label 0 and one of label 1. With weights d/2 and -d/2 the
   * objective is lambda d^2 / 4 + 3/4 max(0, 1 - d) + 1/4 max(0, 1 + d), least at min(1, 1/lambda).
   */
  private static final List<Chain> THREE_TO_ONE =
      List.of(example(0, 0), example(0, 0), example(0, 0), example(0, 1));

  @ParameterizedTest
  @CsvSource({"4, 1", "2, 3", "0.1, 1", "0.1, 4"})
  void reachesTheKnownOptimum(double lambda, int batch) {
    LinearModel model = train(LinearModel.EMPTY, 2, THREE_TO_ONE, lambda, batch);
    double best = Math.min(1, 1 / lambda);
    assertThat(weight(model, 0, 0)).isCloseTo(best / 2, within(0.01));
    assertThat(weight(model, 0, 1)).isCloseTo(-best / 2, within(0.01));
    double objective =
        lambda / 2 * (Math.pow(weight(model, 0, 0), 2) + Math.pow(weight(model, 0, 1), 2));
    for (Chain example : THREE_TO_ONE) {
      objective += ChainLabeller.independent().evaluate(example, model, new Update()) / 4;
    }
    assertThat(objective).isCloseTo(lambda * best * best / 4 + 1 - best / 2, within(0.01));
  }

  /** The objective is lambda (d - 1)^2 / 4 + max(0, 1 + d), least at d = 1 - 2 / lambda. */
  @Test
  void movesFromThePriorAsFarAsLambdaAllows() {
    LinearModel prior = train(LinearModel.EMPTY, 2, List.of(example(0, 0), example(1, 1)), 0.1, 1);
    LinearModel model = train(prior, 2, List.of(example(0, 1)), 8, 1);
    assertThat(weight(model, 0, 0) - weight(model, 0, 1)).isCloseTo(0.75, within(0.02));
    assertThat(weight(model, 1, 1)).isEqualTo(weight(prior, 1, 1)).isCloseTo(0.5, within(0.01));
  }

  /** A variance v makes the optimum move by 2 v / lambda: v is 10 if new, and 1 if known. */
  @Test
  void aPriorHoldsKnownFeaturesMoreFirmlyThanNewOnes() {
    LinearModel prior = train(LinearModel.EMPTY, 2, List.of(example(0, 0), example(1, 1)), 0.1, 1);
    LinearModel model =
        new Pegasos(20, 4000, 1, 0, 1, 10)
            .train(
                prior,
                2,
                List.of(example(0, 1), example(2, 1)),
                ChainLabeller.independent(),
                Progress.NONE,
                "");
    // Each example is half of the mean loss.
    assertThat(weight(model, 2, 1) - weight(model, 2, 0)).isCloseTo(0.5, within(0.02));
    assertThat(weight(model, 0, 0) - weight(model, 0, 1)).isCloseTo(0.95, within(0.02));
  }

  @Test
  void learnsNewFeaturesAndLabelsOverAPrior() {
    LinearModel prior = train(LinearModel.EMPTY, 2, List.of(example(0, 0), example(1, 1)), 0.1, 1);
    LinearModel model = train(prior, 3, List.of(example(2, 2)), 0.1, 1);
    for (int i = 0; i < 3; i++) {
      assertThat(ChainLabeller.independent().decode(example(i, 0), model)).containsExactly(i);
    }
    assertThat(prior.labels()).isEqualTo(2);
  }

  @Test
  void learnsTransitions() {
    Chain alternating = new Chain();
    for (int i = 0; i < 6; i++) {
      alternating.endPosition(null, 1 - i % 2);
    }
    LinearModel model =
        new Pegasos(0.01, 200, 1, 0, 1)
            .train(
                LinearModel.EMPTY,
                2,
                List.of(alternating),
                ChainLabeller.exact(),
                Progress.NONE,
                "");
    assertThat(ChainLabeller.exact().decode(alternating, model)).containsExactly(1, 0, 1, 0, 1, 0);
  }

  private static LinearModel train(
      LinearModel prior, int labels, List<Chain> examples, double lambda, int batch) {
    return new Pegasos(lambda, 4000, batch, 0, 1)
        .train(prior, labels, examples, ChainLabeller.independent(), Progress.NONE, "");
  }

  private static double weight(LinearModel model, int feature, int label) {
    return model.weight(FeatureBuffer.key(0, feature), label);
  }

  private static Chain example(int feature, int label) {
    Chain chain = new Chain();
    chain.features().add(0, feature);
    chain.endPosition(null, label);
    return chain;
  }
}
