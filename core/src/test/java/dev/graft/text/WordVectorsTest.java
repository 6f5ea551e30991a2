package dev.graft.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import org.junit.jupiter.api.Test;

class WordVectorsTest {
  @Test
  void eachWordIsRoundedToItsOwnScale() {
    int width = 37;
    float[] sizes = {1e-3f, 0, 1, 500};
    float[] vectors = new float[sizes.length * width];
    Random random = new Random(1);
    for (int i = 0; i < vectors.length; i++) {
      vectors[i] = sizes[i / width] * random.nextFloat(-1, 1);
    }
    WordVectors rounded = WordVectors.of(vectors, width);
    assertThat(rounded.size()).isEqualTo(sizes.length);
    float[] read = new float[vectors.length];
    for (int word = 0; word < sizes.length; word++) {
      rounded.copyTo(word, read, word * width);
    }
    for (int i = 0; i < vectors.length; i++) {
      assertThat(read[i]).isCloseTo(vectors[i], within(sizes[i / width] / 253));
    }
  }
}
