package dev.graft.neural;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.graft.eval.Counts;
import org.junit.jupiter.api.Test;

class EarlyStoppingTest {
  private final EarlyStopping stopping = new EarlyStopping(40, 1);

  /** Runs on these accuracies out of 1,000, of which the last repeats; gives the best epoch. */
  private int run(int... right) {
    int best = 0;
    for (int done = 1; done <= stopping.end(); done++) {
      int score = right[Math.min(done, right.length) - 1];
      best = stopping.isBest(new Counts(score, 1000, 1000), done) ? done : best;
    }
    return best;
  }

  @Test
  void aClearFallEndsTheRunAfterAQuarterOfItsEpochsAndACoolDown() {
    assertThat(run(700, 900, 800)).isEqualTo(2);
    assertThat(stopping.end()).isEqualTo(2 + 11 + 4);
    assertThat(stopping.endedWorse()).isTrue();
    // The rate neither jumps nor stays above zero.
    assertThat(stopping.rate(13)).isCloseTo(new EarlyStopping(40, 1).rate(13), within(1e-9));
    assertThat(stopping.rate(17)).isZero();
  }

  @Test
  void aLuckyEpochIsNotPreferredToTheLast() {
    run(700, 900, 890);
    assertThat(stopping.end()).isEqualTo(40);
    assertThat(stopping.endedWorse()).isFalse();
  }

  @Test
  void aRecoveryLetsItGoOn() {
    run(900, 800, 800, 800, 800, 800, 800, 800, 800, 910);
    assertThat(stopping.end()).isEqualTo(40);
  }
}
