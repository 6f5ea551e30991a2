package dev.graft.active;

import dev.graft.error.UsageException;

/**
 * What to select.
 *
 * @param partial ask only the doubtful arcs and roles of each sentence; a budget of arcs implies it
 * @param filter drop junk and duplicates
 */
public record Query(
    Budget budget,
    Task task,
    Strategy strategy,
    boolean partial,
    int minLength,
    int maxLength,
    boolean filter,
    long seed) {
  /** The shortest sentence that Attardi et al. (2011) self-train on. */
  private static final int SELF_TRAINING_LENGTH = 10;

  public Query {
    partial |= budget.unit() == Budget.Unit.ARCS;
    if (minLength < 1 || maxLength < minLength) {
      throw new UsageException(
          "no sentence has at least " + Math.max(1, minLength) + " words and at most " + maxLength);
    }
    if (strategy.needsTrees() && !task.hasTrees()) {
      throw new UsageException(
          "the strategy "
              + strategy
              + " ranks trees; for roles use default, margin, committee or random");
    }
    if (strategy.isSelfTraining() && partial) {
      throw new UsageException(
          "the strategy " + strategy + " is for self-training, and asks nothing");
    }
  }

  /** A query with the usual settings. */
  public static Query of(Budget budget, Task task, Strategy strategy) {
    int shortest = strategy.isSelfTraining() ? SELF_TRAINING_LENGTH : 1;
    return new Query(budget, task, strategy, false, shortest, Integer.MAX_VALUE, true, 1);
  }

  public Query withPartial(boolean changed) {
    return new Query(budget, task, strategy, changed, minLength, maxLength, filter, seed);
  }

  public Query withLengths(int min, int max) {
    return new Query(budget, task, strategy, partial, min, max, filter, seed);
  }

  public Query withFilter(boolean changed) {
    return new Query(budget, task, strategy, partial, minLength, maxLength, changed, seed);
  }

  public Query withSeed(long changed) {
    return new Query(budget, task, strategy, partial, minLength, maxLength, filter, changed);
  }
}
