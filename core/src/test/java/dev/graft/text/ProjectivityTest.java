package dev.graft.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.Toy;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ProjectivityTest {
  private static boolean dominates(int[] heads, int head, int word) {
    return word == head || (word > 0 && dominates(heads, head, heads[word - 1]));
  }

  @Test
  void agreesWithTheDefinition() {
    Random random = new Random(1);
    for (int trial = 0; trial < 3000; trial++) {
      int[] heads = Toy.randomTree(1 + random.nextInt(12), random);
      heads[random.nextInt(heads.length)] *= trial % 2;
      int expected = 0;
      for (int id = 1; id <= heads.length; id++) {
        int head = heads[id - 1];
        IntStream between = IntStream.range(Math.min(id, head) + 1, Math.max(id, head));
        expected += between.allMatch(word -> dominates(heads, head, word)) ? 0 : 1;
      }
      assertThat(Projectivity.crossingArcs(heads)).isEqualTo(expected);
    }
  }
}
