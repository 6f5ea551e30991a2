package dev.graft.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LogisticTest {
  @Test
  void recoversTheWeightsThatDrewThePoints() {
    Random random = new Random(1);
    List<Logistic.Point> points = new ArrayList<>();
    for (int i = 0; i < 20_000; i++) {
      float x = (float) random.nextGaussian();
      boolean positive = random.nextDouble() < 1 / (1 + Math.exp(0.5 - 2 * x));
      points.add(new Logistic.Point(new float[] {1, x}, positive));
    }
    assertThat(Logistic.fit(points, new float[] {0, 1}, 1))
        .containsExactly(new float[] {-0.5f, 2}, within(0.08f));
  }
}
