package dev.graft.neural;

import dev.graft.eval.Counts;
import dev.graft.learn.Folds;
import dev.graft.learn.Workers;
import dev.graft.stage.NetworkRecipe;
import dev.graft.stage.Recipe;
import dev.graft.stage.Training;
import dev.graft.text.Sentence;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run that trains or adapts a network: its data, its schedule and its early stopping. */
public final class NetworkTraining {
  /** The share of the data held out when there is no dev set, and the bounds on its words. */
  private static final double SLICE = 0.02;

  private static final int MIN_SLICE = 200;
  private static final int MAX_SLICE = 2500;

  /** A tiny corpus needs this many updates, however many epochs that takes. */
  private static final int MIN_UPDATES = 400;

  /** Beyond this a target needs less pull towards the prior, and somewhat fewer epochs. */
  private static final double FEW_WORDS = 1500;

  /** A larger target gets far fewer epochs. */
  private static final double SMALL_TARGET = 50_000;

  private static final double LARGE_TREEBANK = 200_000;

  /** The most words of slight sentences in an epoch, for each word of the others. */
  private static final double MOST_SLIGHT = 0.5;

  private static final double MOST_DROPOUT = 0.33;
  private static final double ENOUGH_ERRORS = 150;

  /** A damped run's rate, as a multiple of the recipe's. */
  private static final double DAMPED_RATE = 16;

  /** Its pull over a whole epoch, which is the precision of a Gaussian prior on the weights. */
  private static final double PRECISION = 5;

  /** From this error rate on, the prior has another scheme, and little that is worth keeping. */
  private static final double OTHER_SCHEME = 0.5;

  /** The sentences that the heads' objectives refer to. */
  public final List<Sentence> data;

  public final List<Sentence> heldOut;
  public final NetworkRecipe recipe;

  /** For the weights of new heads. */
  public final SplittableRandom random;

  /**
   * The run's own trunk, which it trains in place; or a prior's shared one, which stays as it is.
   */
  public final Trunk trunk;

  private final Training training;
  private final NetworkSettings settings;
  private final Long2IntMap counts;
  private final Trainer.Schedule schedule;

  /**
   * A run from random weights.
   *
   * @param dev the sentences to stop early on; if none, a slice of the data. Null holds nothing
   *     out.
   */
  public NetworkTraining(
      Recipe.Network network,
      NetworkSettings settings,
      List<Sentence> all,
      @Nullable List<Sentence> dev,
      Training training) {
    this.training = training;
    this.settings = settings;
    long slight = words(all.stream().filter(Trainer::isSlight).toList());
    long full = words(all) - slight;
    double slightShare =
        network == Recipe.Network.JOINT && full > 0 ? Math.min(1, MOST_SLIGHT * full / slight) : 1;
    long words = full + (long) (slightShare * slight);
    data = new ArrayList<>(all);
    heldOut = new ArrayList<>(dev == null ? List.of() : dev);
    if (dev != null && dev.isEmpty() && SLICE * words >= MIN_SLICE) {
      Collections.shuffle(data, new Random(training.seed()));
      while (words(heldOut) < Math.min(SLICE * words, MAX_SLICE) && data.size() > 1) {
        heldOut.add(data.remove(data.size() - 1));
      }
    }
    recipe = settings.recipe(network, training);
    random = new SplittableRandom(training.seed());
    counts = WordFeatures.count(data);
    trunk = Trunk.random(recipe, all, counts, network == Recipe.Network.JOINT, random);
    int batch = batch(words / 50);
    double fewest = MIN_UPDATES * batch / (double) Math.max(batch, words);
    // A small treebank is overfitted sooner.
    double scarcity =
        Math.min(
            2.5, Math.max(0.4, Math.pow(LARGE_TREEBANK / (slightShare < 1 ? full : words), 0.75)));
    schedule =
        new Trainer.Schedule(
            chosen((int) Math.max(epochs(recipe.words() / words, 40), fewest)),
            batch,
            recipe.rate() * training.settings().get(settings.rate()),
            /* decay= */ 0.05,
            Math.min(MOST_DROPOUT, recipe.dropout() * scarcity),
            /* hasPrior= */ false,
            /* damped= */ false,
            /* kept= */ 1,
            slightShare);
  }

  /**
   * A run from a prior, which errs on the data at this rate. No slice is held out, as corrections
   * are few. The pull towards the prior fades as they grow.
   *
   * <p>A small network forgets easily, so its updates are damped. One that reads an encoder does
   * not, and moves the faster the more it errs.
   */
  public NetworkTraining(
      Recipe.Network network,
      NetworkSettings settings,
      Trunk prior,
      List<Sentence> data,
      List<Sentence> dev,
      Training training,
      double errorRate) {
    this.training = training;
    this.settings = settings;
    this.data = data;
    heldOut = dev;
    recipe = settings.recipe(network, training);
    random = new SplittableRandom(training.seed());
    counts = WordFeatures.count(data);
    // Tags and the edges of spans are near the surface, and their heads alone can learn new ones.
    boolean surface = network == Recipe.Network.TAGS || network == Recipe.Network.JOINT;
    trunk = prior.shared && surface ? prior : prior.plus(recipe, counts);
    long words = words(data);
    double distance = Math.max(0.3, Math.min(0.6, errorRate));
    double evidence = Math.min(1, Math.sqrt((1 + errorRate * words) / ENOUGH_ERRORS));
    int most = (int) (recipe.adaptationEpochs() * Math.max(0.7, Math.min(1, FEW_WORDS / words)));
    double longer = Math.max(1, Math.min(2, recipe.adaptationWords() / (words * (double) most)));
    int batch = batch(words / 20);
    boolean damped =
        network == Recipe.Network.TRANSITIONS && !trunk.readsEncoder() && errorRate < OTHER_SCHEME;
    double rate = damped ? DAMPED_RATE : 2.4 * distance * evidence / Math.pow(longer, 0.75);
    double decay = damped ? PRECISION * batch / words : 0.5 * Math.min(1, FEW_WORDS / words);
    double step = training.settings().get(settings.step());
    schedule =
        new Trainer.Schedule(
            chosen((int) Math.round(longer * epochs(most * SMALL_TARGET / words, most))),
            batch,
            rate * recipe.rate() * training.settings().get(settings.rate()),
            decay * training.settings().get(settings.prior()),
            recipe.adaptationDropout(),
            /* hasPrior= */ true,
            damped,
            step < 0 ? 1 : step,
            /* slightShare= */ 1);
  }

  private int chosen(int usualEpochs) {
    int asked = training.settings().getInt(settings.epochs());
    return asked > 0 ? asked : usualEpochs;
  }

  private static int epochs(double affordable, int most) {
    return (int) Math.max(8, Math.min(affordable, most));
  }

  private static int batch(long words) {
    return (int) Math.max(64, Math.min(words, 512));
  }

  Trainer trainer(List<Objective> objectives) {
    return new Trainer(trunk, objectives, data, counts, schedule, training.seed());
  }

  /**
   * Trains the trunk and some heads in place.
   *
   * @param judge scores the network as it stands on some of the held-out sentences
   */
  public void run(List<Objective> objectives, Function<List<Sentence>, Counts> judge) {
    int parts = training.threads();
    try (Workers workers = new Workers(parts)) {
      Supplier<Counts> score =
          () ->
              workers.map(parts, part -> judge.apply(Folds.inside(heldOut, part, parts))).stream()
                  .reduce(Counts.ZERO, Counts::plus);
      trainer(objectives)
          .train(heldOut.isEmpty() ? null : score, workers, settings.task(), training.progress());
    }
  }

  private static long words(List<Sentence> sentences) {
    return sentences.stream().mapToLong(Sentence::size).sum();
  }
}
