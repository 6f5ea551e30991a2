package dev.graft.workbench.run;

import dev.graft.active.Budget;
import dev.graft.active.Strategy;
import dev.graft.active.Task;
import dev.graft.error.UsageException;
import dev.graft.job.Criteria;
import dev.graft.stage.Training;
import dev.graft.workbench.draft.Draft;
import org.jspecify.annotations.Nullable;

/**
 * How a workbench runs.
 *
 * @param batch the finished sentences after which the model adapts
 * @param heldOut the percentage of sentences that are drawn at random, to score the models on
 * @param maxLength the most words of a sentence that is offered
 * @param task trees or both for the tree editor, and roles for the facts view; null for what the
 *     folder had, or the model can do
 */
public record WorkbenchOptions(
    int batch, int heldOut, int maxLength, @Nullable Task task, Training training) {
  public WorkbenchOptions {
    if (batch < 1 || batch > 1000) {
      throw new UsageException("--batch must be between 1 and 1000");
    }
    if (heldOut < 0 || heldOut > 50) {
      throw new UsageException("--held-out must be between 0 and 50");
    }
    if (maxLength < 1 || maxLength > Draft.MAX_WORDS) {
      throw new UsageException("--max-length must be between 1 and " + Draft.MAX_WORDS);
    }
  }

  /** A selection of whole sentences that are not too long to offer. */
  public Criteria criteria(Budget budget, Strategy strategy, Task chosen, long seed) {
    return new Criteria(budget, strategy, chosen.name(), 1, maxLength, false, true, seed);
  }
}
