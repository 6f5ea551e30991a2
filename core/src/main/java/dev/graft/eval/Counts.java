package dev.graft.eval;

/**
 * How many items a system got right, how many it proposed, and how many the gold data has. Scores
 * are percentages, and 0 where there is nothing to count.
 */
public record Counts(long correct, long system, long gold) {
  public static final Counts ZERO = new Counts(0, 0, 0);

  public Counts plus(Counts other) {
    return new Counts(correct + other.correct, system + other.system, gold + other.gold);
  }

  public double precision() {
    return percent(correct, system);
  }

  public double recall() {
    return percent(correct, gold);
  }

  public double f1() {
    return percent(2 * correct, system + gold);
  }

  static double percent(long part, long whole) {
    return whole == 0 ? 0 : 100 * ((double) part / whole);
  }
}
