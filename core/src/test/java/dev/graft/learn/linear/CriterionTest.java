package dev.graft.learn.linear;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.graft.learn.Progress;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The parts of the MaxEnt classifier and of the SVM over pairs. */
class CriterionTest {
  @ParameterizedTest
  @EnumSource
  void theDirectionIsTheNumericSlope(Criterion criterion) {
    Random random = new Random(1);
    for (int trial = 0; trial < 50; trial++) {
      float[] scores = new float[5];
      boolean[] right = {true, false, random.nextBoolean(), false, false};
      for (int i = 0; i < 4; i++) {
        // Whole numbers keep the hinge's corners out of the way.
        scores[i] = 4 * random.nextInt(3) + i;
      }
      scores[4] = Float.NEGATIVE_INFINITY;
      float[] direction = scores.clone();
      double loss = criterion.descend(direction, right, 5, 2.5f);
      for (int i = 0; i < 5; i++) {
        float[] moved = scores.clone();
        moved[i] += 0.01f;
        double slope = (criterion.descend(moved, right, 5, 2.5f) - loss) / 0.01;
        assertThat((double) direction[i]).isCloseTo(-slope, within(0.022));
      }
    }
  }

  @Test
  void theLogLossOfAHopelessClassIsFinite() {
    assertThat(Criterion.LOG.descend(new float[] {0, 500}, new boolean[] {true, false}, 2, 1))
        .isCloseTo(500, within(1e-3));
  }

  @ParameterizedTest
  @EnumSource
  void exclusiveOrNeedsPairs(Criterion criterion) {
    assertThat(solvedCases(criterion, 0)).isLessThan(4);
    assertThat(solvedCases(criterion, 1)).isEqualTo(4);
  }

  private static long solvedCases(Criterion criterion, int core) {
    float[] scores = new float[2];
    Loss<Integer> loss =
        (bits, weights, update) -> {
          FeatureBuffer features = features(bits, core);
          boolean odd = Integer.bitCount(bits) == 1;
          weights.score(features, 0, features.size(), null, scores);
          double value = criterion.descend(scores, new boolean[] {!odd, odd}, 2, 1);
          update.add(features, 0, features.size(), 0, scores[0]);
          update.add(features, 0, features.size(), 1, scores[1]);
          return value;
        };
    List<Integer> cases = List.of(0, 1, 2, 3);
    LinearModel model =
        new Pegasos(0.01, 200, 1, 0, 1).train(LinearModel.EMPTY, 2, cases, loss, Progress.NONE, "");
    return cases.stream().filter(bits -> loss.evaluate(bits, model, new Update()) < 0.5).count();
  }

  private static FeatureBuffer features(int bits, int core) {
    FeatureBuffer features = new FeatureBuffer();
    features.add(0, bits & 1);
    features.add(1, bits & 2);
    Pairs.add(features, core);
    return features;
  }

  @Test
  void theCutoffAdmitsAFeatureAfterItHasSatOutItsUpdates() {
    Cutoff cutoff = new Cutoff(2, 10);
    FeatureBuffer admitted = new FeatureBuffer();
    for (int bits : new int[] {0, 1}) {
      cutoff.admit(features(bits, 0), admitted);
      assertThat(admitted.size()).isZero();
    }
    cutoff.admit(features(0, 0), admitted);
    assertThat(admitted.copy().keys()).containsExactly(FeatureBuffer.key(1, 0));
  }
}
