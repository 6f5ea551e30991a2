package dev.graft.neural;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MatrixTest {
  @ParameterizedTest
  @EnumSource
  void packingLosesNothing(Matrix.Use use) {
    Random random = new Random(1);
    for (int trial = 0; trial < 30; trial++) {
      int rows = 1 + random.nextInt(700);
      int columns = 1 + random.nextInt(150);
      float[] values = new float[rows * columns];
      IntStream.range(0, values.length).forEach(i -> values[i] = i);
      assertThat(new Matrix(use, rows, columns, values.clone()).copy().values()).isEqualTo(values);
    }
  }
}
