package dev.graft.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BootstrapTest {
  private static final Counts RIGHT = new Counts(1, 1, 1);
  private static final Counts WRONG = new Counts(0, 1, 1);

  private static List<Counts> runs(int wrongBefore, int right, int wrongAfter) {
    List<Counts> counts = new ArrayList<>(Collections.nCopies(wrongBefore, WRONG));
    counts.addAll(Collections.nCopies(right, RIGHT));
    counts.addAll(Collections.nCopies(wrongAfter, WRONG));
    return counts;
  }

  @Test
  void agreesWithTheNormalApproximation() {
    // Of 1,000 items the first alone has 120 right and the second alone 90: the difference of 3
    // points has a standard error of 1.446, so z is 2.07 and p about 0.04.
    Bootstrap test = Bootstrap.of("x", runs(0, 800, 200), runs(120, 770, 110), 10_000, 1);
    assertThat(test.difference()).isCloseTo(3, within(1e-9));
    assertThat(test.p()).isCloseTo(0.04, within(0.008));
    assertThat(test.low()).isCloseTo(3 - 1.96 * 1.446, within(0.2));
    assertThat(test.high()).isCloseTo(3 + 1.96 * 1.446, within(0.2));
  }

  @Test
  void equallyGoodSystemsSeldomDiffer() {
    Random random = new Random(1);
    int alarms = 0;
    for (int trial = 0; trial < 300; trial++) {
      List<Counts> first = random.ints(100, 10, 21).mapToObj(n -> new Counts(n, 20, 20)).toList();
      List<Counts> second = random.ints(100, 10, 21).mapToObj(n -> new Counts(n, 20, 20)).toList();
      alarms += Bootstrap.of("x", first, second, 300, trial).isSignificant() ? 1 : 0;
    }
    assertThat(alarms).isBetween(5, 28);
  }

  @Test
  void aSystemDoesNotDifferFromItselfAndTwoSentencesProveNothing() {
    assertThat(Bootstrap.of("x", runs(5, 50, 5), runs(5, 50, 5), 500, 1).p()).isEqualTo(1);
    assertThat(Bootstrap.of("x", runs(0, 2, 0), runs(2, 0, 0), 500, 1).isSignificant()).isFalse();
  }
}
