package dev.graft.eval;

import dev.graft.eval.Evaluation.Checkpoint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;

/**
 * The paired bootstrap: how a difference in F1 between two systems varies when the test sentences
 * are drawn again with replacement.
 *
 * @param low the lower end of the difference's 95% percentile interval
 * @param high its upper end
 * @param p the two-sided probability of so large a difference between systems that are equally good
 * @param units how many sentences, or runs of sentences, were drawn from
 */
public record Bootstrap(
    String name, double first, double second, double low, double high, double p, int units) {
  /** With fewer units, resampling says too little about the spread to call anything real. */
  public static final int MIN_UNITS = 10;

  private static final double LEVEL = 0.05;

  /** The numbers kept for a unit: twice the correct items, and all items, for each system. */
  private static final int STRIDE = 4;

  public double difference() {
    return first - second;
  }

  /** Whether the systems differ at the 5% level. */
  public boolean isSignificant() {
    return units >= MIN_UNITS && p < LEVEL;
  }

  /** Tests the main measures of two evaluations against the same gold data. */
  public static List<Bootstrap> compare(
      Evaluation first, Evaluation second, int samples, long seed) {
    // A system that joins sentences can be cut only where it ends one.
    List<Checkpoint> left = new ArrayList<>();
    List<Checkpoint> right = new ArrayList<>();
    List<Checkpoint> others = second.checkpoints();
    int next = 0;
    for (Checkpoint checkpoint : first.checkpoints()) {
      while (next < others.size() && others.get(next).sentences() < checkpoint.sentences()) {
        next++;
      }
      if (next < others.size() && others.get(next).sentences() == checkpoint.sentences()) {
        left.add(checkpoint);
        right.add(others.get(next));
      }
    }
    Map<String, Function<Checkpoint, Counts>> measures = new LinkedHashMap<>();
    if (first.hasTrees()) {
      measures.put("UAS", Checkpoint::uas);
      measures.put("LAS", Checkpoint::las);
    }
    if (first.hasRoles() && second.hasRoles()) {
      measures.put("Labelled", Checkpoint::semantic);
      measures.put("Labelled arguments", Checkpoint::arguments);
    }
    List<Bootstrap> tests = new ArrayList<>();
    measures.forEach(
        (name, measure) ->
            tests.add(of(name, steps(left, measure), steps(right, measure), samples, seed)));
    return tests;
  }

  private static List<Counts> steps(List<Checkpoint> totals, Function<Checkpoint, Counts> measure) {
    List<Counts> steps = new ArrayList<>(totals.size());
    Counts before = Counts.ZERO;
    for (Checkpoint checkpoint : totals) {
      Counts after = measure.apply(checkpoint);
      steps.add(
          new Counts(
              after.correct() - before.correct(),
              after.system() - before.system(),
              after.gold() - before.gold()));
      before = after;
    }
    return steps;
  }

  /** Tests one measure, given each system's counts sentence by sentence. */
  public static Bootstrap of(
      String name, List<Counts> first, List<Counts> second, int samples, long seed) {
    Sizes.check("sentences", first.size(), second.size());
    int units = first.size();
    long[] table = new long[STRIDE * units];
    for (int unit = 0; unit < units; unit++) {
      table[STRIDE * unit] = 2 * first.get(unit).correct();
      table[STRIDE * unit + 1] = first.get(unit).system() + first.get(unit).gold();
      table[STRIDE * unit + 2] = 2 * second.get(unit).correct();
      table[STRIDE * unit + 3] = second.get(unit).system() + second.get(unit).gold();
    }
    double firstScore = first.stream().reduce(Counts.ZERO, Counts::plus).f1();
    double secondScore = second.stream().reduce(Counts.ZERO, Counts::plus).f1();
    double observed = firstScore - secondScore;
    SplittableRandom random = new SplittableRandom(seed);
    double[] differences = new double[samples];
    int extreme = 0;
    for (int sample = 0; sample < samples; sample++) {
      differences[sample] = resampledDifference(table, units, random);
      // Resampled differences centre on the observed one; shifted to zero, they are the null's.
      // Small samples tie often, and rounding must not decide those.
      extreme += Math.abs(differences[sample] - observed) >= Math.abs(observed) - 1e-9 ? 1 : 0;
    }
    Arrays.sort(differences);
    int tail = (int) (samples * LEVEL / 2);
    return new Bootstrap(
        name,
        firstScore,
        secondScore,
        differences[tail],
        differences[samples - 1 - tail],
        (extreme + 1.0) / (samples + 1.0),
        units);
  }

  private static double resampledDifference(long[] table, int units, SplittableRandom random) {
    long firstRight = 0;
    long firstAll = 0;
    long secondRight = 0;
    long secondAll = 0;
    for (int draw = 0; draw < units; draw++) {
      int at = STRIDE * random.nextInt(units);
      firstRight += table[at];
      firstAll += table[at + 1];
      secondRight += table[at + 2];
      secondAll += table[at + 3];
    }
    return Counts.percent(firstRight, firstAll) - Counts.percent(secondRight, secondAll);
  }
}
