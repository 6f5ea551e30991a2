package dev.graft.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graft.error.ModelException;
import dev.graft.store.Section;
import dev.graft.store.SectionWriter;
import java.nio.ByteBuffer;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LexiconTest {
  private static Lexicon of(int label, int times) {
    Lexicon.Tally tally = new Lexicon.Tally();
    IntStream.range(0, times).forEach(i -> tally.add(0, 7, label));
    return tally.count();
  }

  @Test
  void eachItemSeesTheCountsOfAllOthers() {
    int[] keys = new Random(1).ints(8, 0, 3).toArray();
    Lexicon all =
        Jackknife.run(
            Lexicon.EMPTY,
            1,
            keys.length,
            (tally, i) -> tally.add(0, keys[i], i),
            (others, i) ->
                assertThat(others.get(0, keys[i]).labels)
                    .containsExactlyInAnyOrder(
                        IntStream.range(0, 8).filter(j -> j != i && keys[j] == keys[i]).toArray()));
    assertThat(IntStream.range(0, 3).map(key -> all.get(0, key).total).sum()).isEqualTo(8);
  }

  @Test
  void inertiaLetsAFewObservationsOutvoteMany() {
    Lexicon old = of(1, 1000);
    assertThat(old.plus(of(2, 5), Double.POSITIVE_INFINITY).get(0, 7).counts)
        .containsExactly(1000, 5);
    assertThat(old.plus(of(2, 5), 4).get(0, 7).labels).containsExactly(2, 1);
    assertThat(old.get(0, 7).labels).containsExactly(1);
  }

  @Test
  void readingChecksTheLabels() {
    SectionWriter out = new SectionWriter();
    of(3, 2).write(out);
    ByteBuffer bytes = ByteBuffer.wrap(out.toBytes());
    assertThat(Lexicon.read(new Section(2, bytes).open("m"), 4).get(0, 7).count(3)).isEqualTo(2);
    assertThatThrownBy(() -> Lexicon.read(new Section(2, bytes).open("m"), 3))
        .isInstanceOf(ModelException.class);
  }
}
