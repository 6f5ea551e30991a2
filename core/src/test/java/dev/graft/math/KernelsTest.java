package dev.graft.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KernelsTest {
  private final Random random = new Random(1);

  /** Prints which kernels its JVM gets. */
  public static final class Probe {
    private Probe() {}

    public static void main(String[] args) {
      System.out.print(Kernels.get().getClass().getSimpleName());
    }
  }

  @Test
  void aCpuWithoutFmaGetsThePlainKernels() throws IOException {
    Process jvm =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-modules=jdk.incubator.vector",
                "-XX:-UseFMA",
                "-cp",
                System.getProperty("java.class.path"),
                Probe.class.getName())
            .start();
    assertThat(jvm.getInputStream()).hasContent("Kernels");
  }

  @Test
  void theTestsRunOnTheVectorApi() {
    assertThat(Kernels.get()).isInstanceOf(VectorKernels.class);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 7, 8, 9, 31, 32, 33, 65, 100})
  void vectorAndPlainKernelsAgree(int n) {
    float[] x = floats(3 * n + 9);
    int[] starts = {2, n + 1, 0};
    List<BiConsumer<Kernels, float[]>> kernels =
        List.of(
            (k, y) -> k.axpy(0.3f, x, 1, y, 2, n),
            (k, y) -> k.addRows(3, starts, x, x, y, 2, n),
            (k, y) -> k.product(x, 1, x, 3, y, 2, n),
            (k, y) -> k.interpolate(x, 1, x, 3, y, 2, n),
            (k, y) -> k.rectify(x, 1, y, 2, n),
            (k, y) -> k.tanh(x, 1, y, 2, n),
            (k, y) -> k.sigmoid(y, 2, n),
            (k, y) ->
                k.adam(
                    new Kernels.AdamStep(0.1f, 0.9f, 0.98f, 1e-4f),
                    x,
                    x.clone(),
                    new float[x.length],
                    y,
                    2,
                    n));
    for (BiConsumer<Kernels, float[]> kernel : kernels) {
      float[] plain = floats(n + 5);
      float[] vector = plain.clone();
      kernel.accept(Kernels.plain(), plain);
      kernel.accept(Kernels.get(), vector);
      assertThat(vector).containsExactly(plain, within(1e-4f));
    }
  }

  @Test
  void softmaxKeepsTheRelativePrecisionOfSmallProbabilities() {
    float[] scores = new float[200];
    for (int i = 0; i < scores.length; i++) {
      scores[i] = i == 3 ? Float.NEGATIVE_INFINITY : 40 - 0.085f * i;
    }
    double[] exact =
        IntStream.range(0, scores.length).mapToDouble(i -> Math.exp(scores[i])).toArray();
    double sum = Arrays.stream(exact).sum();
    Softmax.apply(scores, scores.length);
    for (int i = 0; i < scores.length; i++) {
      assertThat((double) scores[i]).isCloseTo(exact[i] / sum, within(2e-5 * exact[i] / sum));
    }
  }

  @Test
  void productsMatchTheDefinitionAtAwkwardSizes() {
    for (int trial = 0; trial < 200; trial++) {
      // Some products are taller or deeper than one block.
      int m = trial % 49 == 0 ? 125 + random.nextInt(10) : random.nextInt(10);
      int k = trial % 33 == 0 ? 252 + random.nextInt(20) : 1 + random.nextInt(20);
      int n = 1 + random.nextInt(70);
      int aRow = trial % 2 == 0 ? k : 1;
      int aColumn = trial % 2 == 0 ? 1 : m;
      int bRow = trial % 3 == 0 ? 1 : n;
      int bColumn = trial % 3 == 0 ? k : 1;
      float[] a = floats(m * k + 1);
      float[] b = floats(k * n);
      float[] c = floats(m * (n + 1) + 3);
      float[] expected = c.clone();
      for (int i = 0; i < m * n * k; i++) {
        int row = i / (n * k);
        int column = i / k % n;
        int p = i % k;
        expected[3 + row * (n + 1) + column] +=
            a[1 + row * aRow + p * aColumn] * b[p * bRow + column * bColumn];
      }
      for (Kernels kernels : List.of(Kernels.plain(), Kernels.get())) {
        float[] actual = c.clone();
        Panels panels = new Panels(kernels).fill(k, n, b, 0, bRow, bColumn);
        kernels.multiply(m, a, 1, aRow, aColumn, panels, actual, 3, n + 1);
        assertThat(actual).containsExactly(expected, within(1e-3f));
      }
    }
  }

  @Test
  void aRowOfAProductDependsNeitherOnOtherRowsNorOnEarlierProducts() {
    int m = 131;
    int k = 300;
    int n = 21;
    float[] a = floats(m * k);
    float[] b = floats(k * n);
    float[] poison = new float[400 * 40];
    Arrays.fill(poison, Float.NaN);
    for (Kernels kernels : List.of(Kernels.plain(), Kernels.get())) {
      float[] together = new float[m * n];
      kernels.multiply(m, a, 0, k, 1, new Panels(kernels).fill(k, n, b, 0, n, 1), together, 0, n);
      Panels used = new Panels(kernels).fill(400, 40, poison, 0, 40, 1);
      kernels.multiply(7, poison, 0, 400, 1, used, new float[7 * 40], 0, 40);
      used.fill(k, n, b, 0, n, 1);
      float[] apart = new float[m * n];
      for (int i = 0; i < m; i++) {
        kernels.multiply(1, a, i * k, k, 1, used, apart, i * n, n);
      }
      assertThat(apart).containsExactly(together).doesNotContain(Float.NaN);
    }
  }

  @Test
  void activationsAreCloseToTheTrueFunctions() {
    for (float x = -30; x < 30; x += 0.01f) {
      float[] y = {x, x};
      Kernels.plain().tanh(y, 0, y, 0, 1);
      Kernels.plain().sigmoid(y, 1, 1);
      assertThat((double) y[0]).isCloseTo(Math.tanh(x), within(1e-4)).isBetween(-1.0, 1.0);
      assertThat((double) y[1]).isCloseTo(1 / (1 + Math.exp(-x)), within(1e-4));
    }
  }

  private float[] floats(int n) {
    float[] values = new float[n];
    for (int i = 0; i < n; i++) {
      values[i] = (float) (3 * random.nextGaussian());
    }
    return values;
  }
}
