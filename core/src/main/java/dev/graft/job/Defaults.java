package dev.graft.job;

import dev.graft.active.Budget;
import dev.graft.active.Query;
import dev.graft.active.Strategy;
import dev.graft.active.Task;
import dev.graft.eval.Scorer;
import dev.graft.format.Format;
import dev.graft.pipeline.StageKind;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is chosen for a user who does not say. */
public final class Defaults {
  private Defaults() {}

  /** The scorer of the shared task that a gold file's format comes from. */
  public static Scorer scorer(Format gold) {
    return switch (gold) {
      case CONLLX -> Scorer.CONLL_X;
      case CONLL08 -> Scorer.CONLL_2008;
      case CONLL09, CONLL09_PREDICTED -> Scorer.CONLL_2009;
      default -> Scorer.CONLL_2018;
    };
  }

  /** A query for the named task, or else for all that the stages and the strategy serve. */
  public static Query query(
      Budget budget,
      Strategy strategy,
      Set<StageKind> stages,
      @Nullable String task,
      @Nullable Integer minLength,
      int maxLength) {
    Task chosen =
        task != null ? Task.named(task) : strategy.needsTrees() ? Task.TREES : Task.of(stages);
    Query usual = Query.of(budget, chosen, strategy);
    return usual.withLengths(minLength == null ? usual.minLength() : minLength, maxLength);
  }
}
