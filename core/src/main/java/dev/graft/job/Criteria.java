package dev.graft.job;

import dev.graft.active.Budget;
import dev.graft.active.Query;
import dev.graft.active.Strategy;
import dev.graft.active.Task;
import dev.graft.error.UsageException;
import dev.graft.pipeline.StageKind;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a user asks of a selection. What is null depends on the strategy and the stages. */
public record Criteria(
    Budget budget,
    Strategy strategy,
    @Nullable String task,
    @Nullable Integer minLength,
    int maxLength,
    boolean partial,
    boolean filter,
    long seed) {
  /** The budget of the one option that was given. */
  public static Budget oneBudget(
      @Nullable Integer sentences, @Nullable Integer words, @Nullable Integer arcs) {
    if (Stream.of(sentences, words, arcs).filter(Objects::nonNull).count() != 1) {
      throw new UsageException(
          "say how much to select, with one of --sentences N, --words N and --arcs N");
    }
    if (sentences != null) {
      return new Budget(Budget.Unit.SENTENCES, sentences);
    }
    return words != null
        ? new Budget(Budget.Unit.WORDS, words)
        : new Budget(Budget.Unit.ARCS, Objects.requireNonNull(arcs));
  }

  /** A query for the named task, or else for all that the stages and the strategy serve. */
  public Query query(Set<StageKind> stages) {
    Task chosen =
        task != null ? Task.named(task) : strategy.needsTrees() ? Task.TREES : Task.of(stages);
    Query usual = Query.of(budget, chosen, strategy);
    return usual
        .withLengths(minLength == null ? usual.minLength() : minLength, maxLength)
        .withPartial(partial)
        .withFilter(filter)
        .withSeed(seed);
  }
}
