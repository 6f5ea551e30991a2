package dev.graft.learn.neural;

import dev.graft.learn.Progress;
import dev.graft.learn.Workers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Mini-batch training of a network over sequences, with early stopping.
 *
 * <p>A mini-batch is always the same number of shards, whose gradients are summed in order, so the
 * result does not depend on the number of threads.
 *
 * @param <E> a training example
 */
public final class Trainer<E> {
  private static final int SHARDS = 2;
  private static final double WARM_UP = 0.03;
  private static final int COOL_DOWN = 4;

  /** The examples that are sorted by length together. */
  private static final int SORTED_RUN = 200;

  /** One thread's way from examples to gradients. */
  public interface Loss<E> {
    /** Adds the gradient of the loss on some examples, longest first, and returns the loss. */
    double accumulate(List<E> examples, Gradients gradients, SplittableRandom random);
  }

  /**
   * How long and how fast to learn.
   *
   * @param batchItems the total length of a mini-batch's examples
   * @param rate the peak learning rate, from which it falls to zero in the last epoch
   * @param decay the pull towards the prior in one step, as a multiple of the learning rate
   * @param hasPrior whether the starting weights are the prior; if not, zero is
   */
  public record Schedule(int epochs, int batchItems, double rate, double decay, boolean hasPrior) {}

  /** A result on held-out data. */
  public record Accuracy(long right, long total) {
    public Accuracy plus(Accuracy other) {
      return new Accuracy(right + other.right, total + other.total);
    }

    double share() {
      return right / (double) total;
    }

    /** By more than two standard errors. */
    boolean isClearlyUnder(Accuracy other) {
      return share() < other.share() - 2 * Math.sqrt(share() * (1 - share()) / total);
    }
  }

  private final List<Parameter> parameters;
  private final Schedule schedule;
  private final ToIntFunction<E> length;
  private final List<Loss<E>> losses = new ArrayList<>();
  private final List<Gradients> gradients = new ArrayList<>();
  private final List<Adam> optimisers = new ArrayList<>();

  public Trainer(
      List<Parameter> parameters,
      Supplier<Loss<E>> loss,
      ToIntFunction<E> length,
      Schedule schedule) {
    this.parameters = parameters;
    this.schedule = schedule;
    this.length = length;
    for (int shard = 0; shard < SHARDS; shard++) {
      losses.add(loss.get());
      gradients.add(new Gradients(parameters));
    }
    parameters.forEach(parameter -> optimisers.add(new Adam(parameter, schedule.hasPrior)));
  }

  /**
   * Trains the parameters in place. With held-out data, it stops early once accuracy has stayed
   * clearly under its best for a quarter of the epochs. Much of the gain comes as the rate falls,
   * so it does not stop dead, but lets the rate fall to zero in a few epochs. It keeps the last
   * weights unless an earlier epoch's were clearly better: picking the luckiest epoch costs half a
   * point.
   */
  public void train(
      List<E> examples,
      @Nullable Supplier<Accuracy> heldOut,
      long seed,
      Workers workers,
      String task,
      Progress progress) {
    Random order = new Random(seed);
    SplittableRandom random = new SplittableRandom(seed);
    int epochs = schedule.epochs;
    int end = epochs;
    double slope = schedule.rate / epochs;
    long total = 100L * epochs;
    List<float[]> best = List.of();
    Accuracy bestScore = new Accuracy(0, 1);
    int worseEpochs = 0;
    for (int epoch = 0; epoch < end; epoch++) {
      List<List<E>> shards = shards(examples, order);
      for (int first = 0; first < shards.size(); first += SHARDS) {
        double now = epoch + (first + 0.5) / shards.size();
        double rate = slope * (end - now) * Math.min(1, now / (WARM_UP * epochs));
        step(shards.subList(first, Math.min(first + SHARDS, shards.size())), rate, random, workers);
        progress.step(task, (long) (now / end * total), total);
      }
      if (heldOut != null) {
        Accuracy score = heldOut.get();
        worseEpochs = score.isClearlyUnder(bestScore) ? worseEpochs + 1 : 0;
        if (score.share() >= bestScore.share()) {
          bestScore = score;
          best = parameters.stream().map(parameter -> parameter.values().clone()).toList();
        } else if (worseEpochs > epochs / 4 && end > epoch + 1 + COOL_DOWN) {
          slope *= (end - epoch - 1.0) / COOL_DOWN;
          end = epoch + 1 + COOL_DOWN;
        }
      }
    }
    for (int i = 0; worseEpochs > 0 && i < best.size(); i++) {
      System.arraycopy(best.get(i), 0, parameters.get(i).values(), 0, best.get(i).length);
      parameters.get(i).refresh(false);
    }
    progress.step(task, total, total);
  }

  private void step(List<List<E>> batch, double rate, SplittableRandom random, Workers workers) {
    List<SplittableRandom> randoms = batch.stream().map(shard -> random.split()).toList();
    workers.forEach(
        batch.size(),
        shard ->
            losses
                .get(shard)
                .accumulate(batch.get(shard), gradients.get(shard), randoms.get(shard)));
    workers.forEach(
        optimisers.size(), i -> optimisers.get(i).update(gradients, rate, schedule.decay));
  }

  /** An epoch's shards in random order. Examples of like length fill a recurrent layer's steps. */
  private List<List<E>> shards(List<E> examples, Random order) {
    List<E> sorted = new ArrayList<>(examples);
    Collections.shuffle(sorted, order);

    List<List<E>> shards = new ArrayList<>();
    for (int from = 0; from < sorted.size(); from += SORTED_RUN) {
      List<E> part = sorted.subList(from, Math.min(from + SORTED_RUN, sorted.size()));
      part.sort(Comparator.comparingInt(length).reversed());
      shards.addAll(Steps.split(part, length, schedule.batchItems / SHARDS));
    }
    Collections.shuffle(shards, order);
    return shards;
  }
}
