package dev.graft.fuzz;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.fuzz.MutationTest.Edit;
import dev.graft.store.SectionWriter;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.Statistics;

/**
 * Seeded damage to each section of the stored models. Nearly all of a section is weights, so the
 * edits aim at what looks like a count, and often keep the data in step with it.
 */
class ModelMutationTest {
  private static final ModelTarget TARGET = new ModelTarget();
  private static final List<int[]> COUNTS =
      TARGET.seeds().stream().map(ModelMutationTest::counts).toList();
  private static final List<List<Matrix>> MATRICES =
      TARGET.seeds().stream().map(ModelMutationTest::matrices).toList();
  private static final int[] NUMBERS = {
    0, 1, 2, -1, 65_535, 1 << 20, Integer.MAX_VALUE, Integer.MIN_VALUE
  };
  private static final float[] WEIGHTS = {Float.NaN, Float.NEGATIVE_INFINITY, 3e38f, 1e6f, 0};

  @Example
  void everySeedIsUsable() {
    assertThat(TARGET.seeds()).allMatch(TARGET::isUsable);
    assertThat(MATRICES).anyMatch(found -> found.size() > 30);
  }

  @Property(seed = "1", tries = 600, shrinking = ShrinkingMode.OFF)
  void aDamagedModelIsRefusedOrGivesResults(@ForAll Random random) {
    Statistics.collect(TARGET.isUsable(mutant(random)));
    Statistics.coverage(
        checker ->
            List.of(true, false)
                .forEach(usable -> checker.check(usable).percentage(share -> share > 10)));
  }

  static byte[] mutant(Random random) {
    int seed = random.nextInt(COUNTS.size());
    byte[] input = TARGET.seeds().get(seed);
    int[] places = COUNTS.get(seed);
    // The first ones say what the rest are, and would be lost among a lexicon's thousands.
    int at = places[random.nextInt(1 + random.nextInt(places.length))];
    int count = number(input, at);
    int anywhere = 1 + random.nextInt(input.length - 1);
    return switch (random.nextInt(8)) {
      case 0 -> with(input, at, NUMBERS[random.nextInt(NUMBERS.length)]);
      case 1 -> with(input, at, count + (random.nextBoolean() ? 1 : -1));
      case 2 ->
          resized(input, at, List.of(1, 4, 8).get(random.nextInt(3)), random.nextInt(count + 2));
      case 3 -> withColumns(input, MATRICES.get(seed), random);
      case 4 -> withWeights(input, MATRICES.get(seed), random);
      case 5 ->
          new Edit(
                  at + 4 + random.nextInt(Math.min(count, 64)),
                  1,
                  new byte[] {(byte) "\t\n|_.".charAt(random.nextInt(5))})
              .apply(input);
      case 6 -> new Edit(anywhere, 1, new byte[] {(byte) random.nextInt()}).apply(input);
      default -> new Edit(anywhere, random.nextInt(input.length), new byte[0]).apply(input);
    };
  }

  private static int[] counts(byte[] input) {
    return IntStream.rangeClosed(1, input.length - 4)
        .filter(at -> input[at] != 0 && number(input, at) > 0 && number(input, at) < input.length)
        .toArray();
  }

  private static int number(byte[] input, int at) {
    return at + 4 <= input.length ? ByteBuffer.wrap(input).order(LITTLE_ENDIAN).getInt(at) : 0;
  }

  private static byte[] with(byte[] input, int at, int number) {
    return ByteBuffer.wrap(input.clone()).order(LITTLE_ENDIAN).putInt(at, number).array();
  }

  /** The array after a count, cut short or filled up with zeros. */
  private static byte[] resized(byte[] input, int at, int elementBytes, int count) {
    int old = number(input, at);
    int end = Math.min(input.length, at + 4 + elementBytes * Math.min(old, count));
    byte[] more = new byte[elementBytes * Math.max(0, count - old)];
    return new Edit(end, elementBytes * Math.max(0, old - count), more)
        .apply(with(input, at, count));
  }

  /** What looks like a matrix: its columns, the count of its values in bfloat16, and those. */
  private record Matrix(int at, int columns, int size) {
    byte[] replaced(byte[] input, int newColumns, float[] values) {
      SectionWriter out = new SectionWriter();
      out.writeInt(newColumns);
      out.writeFloats(values);
      return new Edit(at, 2 * Integer.BYTES + Short.BYTES * size, out.toBytes()).apply(input);
    }
  }

  private static List<Matrix> matrices(byte[] input) {
    return Arrays.stream(counts(input))
        .mapToObj(at -> new Matrix(at, number(input, at), ~number(input, at + 4)))
        .filter(m -> m.size > 0 && m.size % m.columns == 0 && m.size < (input.length - m.at) / 2)
        .toList();
  }

  /** A matrix or two that are sound in themselves, but do not fit their neighbours. */
  private static byte[] withColumns(byte[] input, List<Matrix> matrices, Random random) {
    if (matrices.isEmpty()) {
      return input;
    }
    int last = random.nextInt(matrices.size());
    int columns = 1 + random.nextInt(2 * matrices.get(last).columns);
    int first = Math.max(0, last - random.nextInt(2));
    byte[] changed = input;
    for (int i = last; i >= first; i--) {
      Matrix matrix = matrices.get(i);
      changed =
          matrix.replaced(changed, columns, new float[matrix.size / matrix.columns * columns]);
    }
    return changed;
  }

  private static byte[] withWeights(byte[] input, List<Matrix> matrices, Random random) {
    float weight = WEIGHTS[random.nextInt(WEIGHTS.length)];
    double share = random.nextDouble();
    byte[] changed = input;
    for (int i = matrices.size() - 1; i >= 0; i--) {
      Matrix matrix = matrices.get(i);
      if (random.nextDouble() < share) {
        float[] values = new float[matrix.size];
        IntStream.range(0, matrix.size)
            .forEach(k -> values[k] = random.nextBoolean() ? weight : -weight);
        changed = matrix.replaced(changed, matrix.columns, values);
      }
    }
    return changed;
  }
}
