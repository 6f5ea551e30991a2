package dev.graft.workbench.learn;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.eval.Counts;
import dev.graft.experiment.LearningCurve;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class ReportsTest {
  private static String advice(int... scores) {
    TreeMap<Integer, Double> curve = new TreeMap<>();
    List<List<Counts>> byRound = new ArrayList<>();
    for (int score : scores) {
      curve.put(500 * byRound.size(), (double) score);
      byRound.add(Collections.nCopies(10, new Counts(score, 100, 100)));
    }
    return Reports.advice(new LearningCurve(curve), byRound);
  }

  @Test
  void onlyACurveThatRisesPromisesMore() {
    assertThat(advice(80, 82, 86, 89)).contains("is likely to pay");
    assertThat(advice(80, 81, 95, 88)).contains("7.0 below the one before").doesNotContain("pay");
    assertThat(advice(80, 60, 68, 73)).contains("7.0 below the starting").doesNotContain("pay");
  }
}
