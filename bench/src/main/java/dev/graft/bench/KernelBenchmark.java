package dev.graft.bench;

import dev.graft.math.Kernels;
import dev.graft.math.Panels;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The kernels that parsing and training spend their time in, at the fast profile's sizes. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(
    value = 1,
    jvmArgs = {
      "--add-modules=jdk.incubator.vector",
      "-Djdk.incubator.vector.VECTOR_ACCESS_OOB_CHECK=0"
    })
public class KernelBenchmark {
  private static final int WORDS = 256;
  private static final int INPUTS = 96;
  private static final int OUTPUTS = 256;
  private static final int UNITS = 64;

  @Param({"vector", "plain"})
  public String kind = "vector";

  private final float[] x = floats(WORDS * INPUTS);
  private final float[] weights = floats(INPUTS * OUTPUTS);
  private final float[] y = new float[WORDS * OUTPUTS];
  private final float[] mean = new float[weights.length];
  private final float[] square = new float[weights.length];
  private final int[] starts = new int[16];
  private Kernels kernels = Kernels.plain();
  private Panels panels = new Panels(kernels);

  @Setup
  public void setUp() {
    kernels = kind.equals("vector") ? Kernels.get() : Kernels.plain();
    panels = new Panels(kernels).fill(INPUTS, OUTPUTS, weights, 0, OUTPUTS, 1);
    Arrays.setAll(starts, i -> 7 * i * UNITS);
  }

  @Benchmark
  public float[] multiply() {
    kernels.multiply(WORDS, x, 0, INPUTS, 1, panels, y, 0, OUTPUTS);
    return y;
  }

  @Benchmark
  public float[] addRows() {
    kernels.addRows(starts.length, starts, x, weights, y, 0, UNITS);
    return y;
  }

  @Benchmark
  public float[] tanh() {
    kernels.tanh(x, 0, y, 0, INPUTS);
    return y;
  }

  @Benchmark
  public float[] adam() {
    kernels.adam(
        new Kernels.AdamStep(1e-6f, 0.9f, 0.98f, 1e-4f),
        x,
        mean,
        square,
        weights,
        0,
        weights.length);
    return weights;
  }

  private static float[] floats(int n) {
    Random random = new Random(n);
    float[] values = new float[n];
    for (int i = 0; i < n; i++) {
      values[i] = (float) random.nextGaussian();
    }
    return values;
  }
}
