package dev.graft.learn.linear;

import dev.graft.learn.Folds;
import dev.graft.learn.Progress;
import dev.graft.math.Viterbi;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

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

  /** The multiple of C for a far domain. Beyond it, the examples are simply fitted. */
  private static final double STRONGEST = 10;

  /** A choice that is ahead by this margin is one that the prior is sure of. */
  private static final float SURE = 0.5f;

  /** The choices that the belief in the usual error rate weighs. */
  private static final double USUAL_WEIGHT = 30;

  /** The errors beyond the usual rate from which a domain is no longer near, and is far. */
  private static final double NEAR = 0.08;

  private static final double FAR = 0.15;

  /** A far domain's fit mends about this many held-out errors or more for each that it makes. */
  private static final double MENDED_PER_BROKEN = 1.5;

  /** The errors that any fit may mend by chance. */
  private static final int BY_CHANCE = 1;

  private static final int RECURRENCE_FOLDS = 3;

  /** The learner's settings for a job. */
  public interface Schedule {
    /**
     * The learner for some examples.
     *
     * @param fromPrior whether the job starts from a source model
     * @param fit multiplies C, the weight of the loss against that of the regulariser
     */
    Pegasos learner(int examples, boolean fromPrior, double fit);

    /** The number of examples from which their evidence outweighs their noise. */
    int enough();

    /** How often a model is wrong where it is sure, in a near domain. */
    double usualErrors();

    /** The folds in which a small target is cross-validated; with one, it is not. */
    int folds();
  }

  /** A way to fit a model, with one setting. */
  public interface Fit {
    Stack fit(Problem problem, double setting);
  }

  /** Trains on the target examples alone, as the schedule says. */
  public Stack fromScratch() {
    return new Stack(train(LinearModel.EMPTY, labels, target, decoder, 1), null);
  }

  /**
   * The prior method, on all the examples. In a near domain, a few of them move the model only a
   * little. The further the domain, the weaker the pull.
   *
   * @param distance this problem's {@link #distance}, or that of another in the same domain
   */
  public Stack fromPrior(double distance) {
    double near = fit(0);
    double fit = fit(distance);
    // A distance has been cross-validated already.
    return distance > 0 && dev.isEmpty()
        ? fitted(fit)
        : tune(Problem::fitted, fit, Math.sqrt(near * STRONGEST), fit < 1 ? STRONGEST : near / 3);
  }

  /** The multiple of C at a distance. */
  private double fit(double distance) {
    double near = Math.min(1, (source.size() + target.size() + 1.0) / schedule.enough());
    return near * Math.pow(STRONGEST / near, distance);
  }

  /** From 0 to 1: how far the prior's errors are both surprising and systematic. */
  public double distance() {
    double surprise = surprise();
    return surprise > 0 && errorsRecur(fit(surprise)) ? surprise : 0;
  }

  /**
   * From 0 to 1, by how often the prior is wrong where it is sure. Its other errors are many in any
   * examples that were selected for their doubts.
   */
  private double surprise() {
    double sure = USUAL_WEIGHT;
    double wrong = USUAL_WEIGHT * schedule.usualErrors();
    for (Chain example : target) {
      Chain chain = prior.prepare(example, decoder);
      int[] found = decoder.decode(chain, prior.model());
      for (int i = 0; i < found.length; i++) {
        // Most positions have label 0, and agreeing on that says nothing.
        if (chain.gold(i) != Chain.UNKNOWN
            && (found[i] > 0 || chain.gold(i) > 0)
            && decoder.margin(chain, prior.model(), found, i) > SURE) {
          sure++;
          wrong += found[i] == chain.gold(i) ? 0 : 1;
        }
      }
    }
    return Math.max(0, Math.min(1, (wrong / sure - schedule.usualErrors() - NEAR) / (FAR - NEAR)));
  }

  /** Noisy labels look as far as a new convention does, but to fit them mends no other example. */
  private boolean errorsRecur(double fit) {
    if (target.size() < RECURRENCE_FOLDS) {
      return false;
    }
    Problem trial =
        new Problem(prior, labels, List.of(), target, List.of(), decoder, schedule, progress, task)
            .narrowed();
    BitSet before = trial.heldOutErrors((part, unused) -> part.prior, 0, RECURRENCE_FOLDS);
    BitSet after = trial.heldOutErrors(Problem::fitted, fit, RECURRENCE_FOLDS);
    BitSet both = (BitSet) before.clone();
    both.and(after);
    return before.cardinality() - both.cardinality()
        > BY_CHANCE + MENDED_PER_BROKEN * (after.cardinality() - both.cardinality());
  }

  private Stack fitted(double fit) {
    List<Chain> examples = new ArrayList<>(source);
    examples.addAll(target);
    examples.replaceAll(chain -> prior.prepare(chain, decoder));
    return new Stack(train(prior.model(), labels, examples, decoder, fit), prior.guide());
  }

  /** One run of the learner under this problem's schedule. */
  public <X> LinearModel train(
      LinearModel start, int width, List<X> examples, Loss<X> loss, double fit) {
    return schedule
        .learner(examples.size(), start.labels() > 0, fit)
        .train(start, width, examples, loss, progress, task);
  }

  /**
   * Fits a method with its first setting, unless another makes fewer held-out errors by more than
   * two standard errors. The dev examples are held out. Without any, a small target is
   * cross-validated, except where every fold would retrain on the source.
   */
  public Stack tune(Fit method, double... settings) {
    int folds = dev.isEmpty() ? schedule.folds() : 1;
    boolean small = folds > 1 && target.size() >= folds && 2 * target.size() < schedule.enough();
    int best = 0;
    if (!dev.isEmpty() || (small && source.isEmpty())) {
      Problem trial = narrowed();
      BitSet standard = trial.heldOutErrors(method, settings[0], folds);
      int fewest = standard.cardinality();
      for (int i = 1; i < settings.length; i++) {
        BitSet changed = trial.heldOutErrors(method, settings[i], folds);
        int errors = changed.cardinality();
        changed.xor(standard);
        if (errors < fewest
            && standard.cardinality() - errors > 2 * Math.sqrt(changed.cardinality())) {
          best = i;
          fewest = errors;
        }
      }
    }
    return method.fit(this, settings[best]);
  }

  /**
   * The same problem without the prior's rows that no example reads, which every fit would copy.
   */
  private Problem narrowed() {
    if (prior.guide() != null || !source.isEmpty()) {
      return this;
    }
    IntSet keys = new IntOpenHashSet();
    for (int label = Viterbi.START; label < labels; label++) {
      keys.add(ChainLabeller.transition(label));
    }
    for (List<Chain> chains : List.of(target, dev)) {
      for (Chain chain : chains) {
        keys.addAll(IntArrayList.wrap(chain.features().keys(), chain.features().size()));
      }
    }
    Stack narrow = new Stack(prior.model().only(keys), null);
    return new Problem(narrow, labels, source, target, dev, decoder, schedule, progress, task);
  }

  /** A bit for each held-out position, set if its label comes out wrong. */
  private BitSet heldOutErrors(Fit method, double setting, int folds) {
    BitSet errors = new BitSet();
    for (int fold = 0, bit = 0; fold < folds; fold++) {
      List<Chain> rest = dev.isEmpty() ? Folds.outside(target, fold, folds) : target;
      List<Chain> held = dev.isEmpty() ? Folds.inside(target, fold, folds) : dev;
      Problem part =
          new Problem(
              prior, labels, source, rest, List.of(), decoder, schedule, Progress.NONE, task);
      Stack stack = method.fit(part, setting);
      for (Chain chain : held) {
        int[] found = stack.decode(chain, decoder);
        for (int i = 0; i < found.length; i++) {
          errors.set(bit++, chain.gold(i) != Chain.UNKNOWN && chain.gold(i) != found[i]);
        }
      }
    }
    return errors;
  }
}
