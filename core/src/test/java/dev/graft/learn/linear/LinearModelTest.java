package dev.graft.learn.linear;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graft.error.ModelException;
import dev.graft.store.Section;
import dev.graft.store.SectionWriter;
import java.nio.ByteBuffer;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LinearModelTest {
  private static final int FEATURES = 200;
  private final Random random = new Random(1);

  @ParameterizedTest
  @ValueSource(ints = {2, 4, 7, 60, 700})
  void scoresLikeADenseMatrixAfterGrowingAndSaving(int labels) {
    float[][] dense = new float[FEATURES][labels];
    LinearModel small = LinearModel.EMPTY.plus(randomRows(dense, labels / 2), 0);
    LinearModel grown = read(bytes(small)).plus(randomRows(dense, labels), 0);
    LinearModel loaded = read(bytes(grown));
    assertThat(bytes(loaded)).isEqualTo(bytes(grown));
    for (int feature = 0; feature < FEATURES; feature++) {
      FeatureBuffer features = new FeatureBuffer();
      features.add(0, feature);
      features.add(1, feature);
      for (LinearModel model : new LinearModel[] {grown, loaded}) {
        float[] scores = new float[labels];
        model.score(features, 0, 2, null, scores);
        assertThat(scores).isEqualTo(dense[feature]);
        int wanted = random.nextInt(labels);
        model.score(features, 0, 2, new int[] {wanted}, scores);
        assertThat(scores[wanted]).isEqualTo(dense[feature][wanted]);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"1, 1, true", "2, 1, true", "2, 100, false"})
  void aNarrowModelKeepsEveryWeightWhetherOrNotTheyFit(int labels, int scale, boolean fit) {
    int[] keys = IntStream.concat(random.ints(20_000), IntStream.of(0, 1, -2, -1)).toArray();
    Rows rows = new Rows(labels, 0, 0);
    for (int key : keys) {
      rows.add(key, random.nextInt(labels), scale * (random.nextInt(2001) - 1000) / 256f);
    }
    LinearModel loaded = read(bytes(new LinearModel(rows)));
    assertThat(loaded.table() instanceof NarrowRows).isEqualTo(fit);
    for (int key : keys) {
      for (int label = 0; label < labels; label++) {
        assertThat(loaded.weight(key, label)).isEqualTo(rows.get(key, label));
        assertThat(loaded.weight(key + 7, label)).isEqualTo(rows.get(key + 7, label));
      }
    }
    assertThat(bytes(loaded)).isEqualTo(bytes(new LinearModel(rows)));
  }

  @Test
  void interpolatesWeights() {
    float[][] first = new float[FEATURES][9];
    float[][] second = new float[FEATURES][9];
    LinearModel mixed =
        new LinearModel(randomRows(first, 6))
            .interpolate(new LinearModel(randomRows(second, 9)), 0.25f);
    for (int feature = 0; feature < FEATURES; feature++) {
      for (int label = 0; label < 9; label++) {
        assertThat(mixed.weight(FeatureBuffer.key(0, feature), label))
            .isEqualTo(0.75f * first[feature][label] + 0.25f * second[feature][label]);
      }
    }
  }

  @Test
  void refusesAWeightWithoutALabel() {
    byte[] bytes = bytes(new LinearModel(randomRows(new float[FEATURES][9], 9)));
    bytes[0] = 8;
    assertThatThrownBy(() -> read(bytes)).isInstanceOf(ModelException.class);
  }

  /** Rows of all lengths, which are also added to {@code dense}. */
  private Rows randomRows(float[][] dense, int labels) {
    Rows rows = new Rows(labels, 0, 0);
    for (int i = 0; i < 3000; i++) {
      int feature = (int) (FEATURES * Math.pow(random.nextDouble(), 4));
      int label = random.nextInt(labels);
      float amount = (random.nextInt(41) - 20) / 8f;
      rows.add(FeatureBuffer.key(0, feature), label, amount);
      dense[feature][label] += amount;
    }
    return rows;
  }

  private static byte[] bytes(LinearModel model) {
    SectionWriter out = new SectionWriter();
    model.write(out);
    return out.toBytes();
  }

  private static LinearModel read(byte[] bytes) {
    return LinearModel.read(new Section(2, ByteBuffer.wrap(bytes)).open("test"));
  }
}
