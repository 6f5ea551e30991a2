package dev.graft.learn;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ExchangeTest {
  @Test
  void recoversTheClassesThatMadeASequence() {
    Random random = new Random(1);
    int[] sequence = IntStream.range(0, 3000).map(i -> 10 * (i % 3) + random.nextInt(10)).toArray();
    int[] clusters = new Exchange(sequence, 30).cluster(3);
    assertThat(new int[] {clusters[0], clusters[10], clusters[20]}).doesNotHaveDuplicates();
    for (int symbol = 0; symbol < 30; symbol++) {
      assertThat(clusters[symbol]).isEqualTo(clusters[symbol / 10 * 10]);
    }
  }
}
