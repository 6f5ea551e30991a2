package dev.graft.math;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.Toy;
import dev.graft.text.Trees;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpanningTreeTest {
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void matchesBruteForce(boolean singleRoot) {
    Random random = new Random(1);
    for (int trial = 0; trial < 300; trial++) {
      int n = 1 + random.nextInt(5);
      double[][] scores = new double[n][];
      // Few distinct scores, so that there are ties.
      Arrays.setAll(scores, d -> random.ints(n + 1, -4, 5).asDoubleStream().toArray());
      double best = Double.NEGATIVE_INFINITY;
      for (int code = 0; code < Math.pow(n + 1, n); code++) {
        int[] heads = new int[n];
        for (int d = 0, rest = code; d < n; d++, rest /= n + 1) {
          heads[d] = rest % (n + 1);
        }
        best = Math.max(best, score(scores, heads, singleRoot));
      }
      assertThat(score(scores, SpanningTree.best(scores, singleRoot), singleRoot)).isEqualTo(best);
    }
  }

  private static double score(double[][] scores, int[] heads, boolean singleRoot) {
    boolean valid = singleRoot ? Toy.isTree(heads) : Trees.wordInCycle(heads) == 0;
    return valid
        ? IntStream.range(0, heads.length).mapToDouble(d -> scores[d][heads[d]]).sum()
        : Double.NEGATIVE_INFINITY;
  }
}
