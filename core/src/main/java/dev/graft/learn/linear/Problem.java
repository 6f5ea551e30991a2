package dev.graft.learn.linear;

import dev.graft.learn.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;

/**
 * All that an adaptation method may use to fit one linear model.
 *
 * @param prior the source model, or {@link Stack#EMPTY}
 * @param source examples from the source domain; may be empty
 * @param dev target examples to choose settings on; may be empty
 * @param task the name under which progress is reported
 */
public record Problem(
    Stack prior,
    int labels,
    List<Chain> source,
    List<Chain> target,
    List<Chain> dev,
    Decoder decoder,
    Schedule schedule,
    Progress progress,
    String task) {

  /** The learner's settings for a job. */
  public interface Schedule {
    /**
     * @param fromPrior whether the job starts from a source model
     * @param fit multiplies the weight of the loss against that of the regulariser
     */
    Pegasos learner(int examples, boolean fromPrior, double fit);
  }

  /** The prior method on all the examples, which is plain training if the prior is empty. */
  public Stack solve() {
    List<Chain> examples = new ArrayList<>(source);
    examples.addAll(target);
    examples.replaceAll(chain -> prior.prepare(chain, decoder));
    return tune(
        fit -> new Stack(train(prior.model(), labels, examples, decoder, fit), prior.guide()));
  }

  /** One run of the learner under this problem's schedule. */
  public <X> LinearModel train(
      LinearModel start, int width, List<X> examples, Loss<X> loss, double fit) {
    return schedule
        .learner(examples.size(), start.labels() > 0, fit)
        .train(start, width, examples, loss, progress, task);
  }

  /**
   * Runs a method with its one setting at 1, 1/3 and 3 times the default, and returns the result
   * with the fewest errors on the dev examples. Without any, only the default runs.
   */
  public Stack tune(DoubleFunction<Stack> method) {
    Stack best = method.apply(1);
    if (dev.isEmpty()) {
      return best;
    }
    int fewest = errors(best);
    for (double factor : new double[] {1 / 3.0, 3}) {
      Stack other = method.apply(factor);
      int errors = errors(other);
      if (errors < fewest) {
        best = other;
        fewest = errors;
      }
    }
    return best;
  }

  private int errors(Stack stack) {
    int errors = 0;
    for (Chain chain : dev) {
      int[] labels = stack.decode(chain, decoder);
      for (int i = 0; i < labels.length; i++) {
        errors += chain.gold(i) == Chain.UNKNOWN || chain.gold(i) == labels[i] ? 0 : 1;
      }
    }
    return errors;
  }
}
