package dev.graft.learn.linear;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.graft.math.Viterbi;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The decoder and the hinge against an enumeration of all sequences. */
class ChainLabellerTest {
  private static final int LABELS = 4;
  private static final int FEATURES = 6;
  private final Random random = new Random(1);

  @Test
  void findsTheBestSequence() {
    for (int trial = 0; trial < 300; trial++) {
      LinearModel model = randomModel();
      Chain chain = randomChain();
      double best =
          sequences(chain).stream().mapToDouble(y -> score(model, chain, y)).max().orElseThrow();
      int[] path = ChainLabeller.exact().decode(chain, model);
      assertThat(sequences(chain)).contains(path);
      assertThat(score(model, chain, path)).isCloseTo(best, within(1e-4));
    }
  }

  @Test
  void hingeIsTheLargestViolationAndIgnoresUnknownLabels() {
    for (int trial = 0; trial < 300; trial++) {
      LinearModel model = randomModel();
      Chain chain = randomChain();
      double rival = Double.NEGATIVE_INFINITY;
      double right = Double.NEGATIVE_INFINITY;
      for (int[] y : sequences(chain)) {
        double errors =
            IntStream.range(0, y.length)
                .filter(i -> chain.gold(i) != Chain.UNKNOWN && chain.gold(i) != y[i])
                .mapToDouble(i -> chain.gold(i) == 0 ? 0.5 : 1)
                .sum();
        rival = Math.max(rival, errors + score(model, chain, y));
        right = errors == 0 ? Math.max(right, score(model, chain, y)) : right;
      }
      assertThat(ChainLabeller.exact().withCostOfZero(0.5f).evaluate(chain, model, new Update()))
          .isCloseTo(rival - right, within(1e-4));
    }
  }

  @Test
  void aWidthOfOneTakesEachPositionsBestLabel() {
    for (int trial = 0; trial < 50; trial++) {
      LinearModel model = randomModel();
      Chain chain = randomChain();
      assertThat(ChainLabeller.pruned(1, 100).decode(chain, model))
          .isEqualTo(ChainLabeller.independent().decode(chain, model));
    }
  }

  @Test
  void aGoldLabelThatWasPrunedIsALossHoweverGoodItsPath() {
    Rows rows = new Rows(LABELS, 0, 0);
    rows.add(FeatureBuffer.key(0, 0), 2, 3);
    rows.add(FeatureBuffer.key(-1, Viterbi.START), 1, 10);
    Chain chain = new Chain();
    chain.features().add(0, 0);
    chain.endPosition(null, 1);
    assertThat(ChainLabeller.exact().value(chain, new LinearModel(rows))).isZero();
    assertThat(ChainLabeller.pruned(4, 1).value(chain, new LinearModel(rows))).isEqualTo(4);
  }

  private LinearModel randomModel() {
    Rows rows = new Rows(LABELS, 0, 0);
    for (int label = 0; label < LABELS; label++) {
      for (int value = Viterbi.START; value < FEATURES; value++) {
        rows.add(FeatureBuffer.key(0, value), label, (float) random.nextGaussian());
        rows.add(FeatureBuffer.key(-1, value), label, (float) random.nextGaussian());
      }
    }
    return new LinearModel(rows);
  }

  private Chain randomChain() {
    Chain chain = new Chain();
    for (int left = 1 + random.nextInt(4); left > 0; left--) {
      chain.features().add(0, random.nextInt(FEATURES));
      chain.features().add(0, random.nextInt(FEATURES));
      int[] allowed = random.ints(0, LABELS).distinct().limit(1 + random.nextInt(3)).toArray();
      chain.endPosition(
          random.nextBoolean() ? allowed : null,
          random.nextInt(4) == 0 ? Chain.UNKNOWN : allowed[0]);
    }
    return chain;
  }

  private static List<int[]> sequences(Chain chain) {
    List<int[]> all = List.of(new int[0]);
    for (int i = 0; i < chain.length(); i++) {
      List<int[]> longer = new ArrayList<>();
      for (int[] prefix : all) {
        for (int label : chain.allowed(i) == null ? new int[] {0, 1, 2, 3} : chain.allowed(i)) {
          int[] sequence = Arrays.copyOf(prefix, i + 1);
          sequence[i] = label;
          longer.add(sequence);
        }
      }
      all = longer;
    }
    return all;
  }

  private static double score(LinearModel model, Chain chain, int[] labels) {
    double sum = 0;
    for (int i = 0; i < labels.length; i++) {
      sum += model.weight(FeatureBuffer.key(-1, i == 0 ? Viterbi.START : labels[i - 1]), labels[i]);
      for (int k = chain.start(i); k < chain.end(i); k++) {
        sum += model.weight(chain.features().keys()[k], labels[i]);
      }
    }
    return sum;
  }
}
