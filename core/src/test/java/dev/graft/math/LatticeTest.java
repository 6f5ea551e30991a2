package dev.graft.math;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LatticeTest {
  @Test
  void keepsWhatAStableSortWouldPutFirst() {
    Random random = new Random(1);
    Lattice lattice = new Lattice();
    for (int position = 0; position < 500; position++) {
      float[] scores = new float[1 + random.nextInt(80)];
      for (int i = 0; i < scores.length; i++) {
        scores[i] = random.nextInt(12) - 6;
      }
      int[] allowed =
          position % 2 == 0 ? null : random.ints(9, 0, scores.length).distinct().toArray();
      int width = position % 7 == 0 ? Integer.MAX_VALUE : 1 + random.nextInt(5);
      float beam = random.nextInt(4);
      List<Integer> ranked =
          (allowed == null ? IntStream.range(0, scores.length) : IntStream.of(allowed))
              .boxed()
              .sorted(Comparator.comparingDouble(label -> -scores[label]))
              .toList();

      lattice.addBest(scores, allowed, ranked.size(), width, beam);

      assertThat(
              IntStream.range(lattice.start(position), lattice.end(position)).map(lattice::label))
          .containsExactlyElementsOf(
              ranked.stream()
                  .filter(label -> scores[label] >= scores[ranked.get(0)] - beam)
                  .limit(width)
                  .toList());
    }
  }
}
