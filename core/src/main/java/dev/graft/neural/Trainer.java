package dev.graft.neural;

import dev.graft.eval.Counts;
import dev.graft.learn.Progress;
import dev.graft.learn.Workers;
import dev.graft.text.Marks;
import dev.graft.text.Sentence;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Mini-batch training of a trunk and its heads, which share one pass over each sentence.
 *
 * <p>A mini-batch is always the same number of shards, whose gradients are summed in order, so the
 * result does not depend on the number of threads. Further threads share each shard's trunk.
 */
final class Trainer {
  private static final int SHARDS = 2;

  /** The sentences that are sorted by length together. */
  private static final int SORTED_RUN = 200;

  /** The share of a damped run after which its weights are averaged (Polyak and Juditsky 1992). */
  private static final double BURN_IN = 0.4;

  /**
   * How long and how fast to learn.
   *
   * @param rate the peak learning rate
   * @param decay the pull towards the prior in one step, as a multiple of the learning rate
   * @param hasPrior whether the starting weights are the prior; if not, zero is
   * @param damped whether updates follow the gradients' size, and the late epochs are averaged
   * @param kept the share of its way from the prior that each weight keeps in the end
   * @param slightShare the chance that an epoch has a sentence which {@link #isSlight}
   */
  record Schedule(
      int epochs,
      int batchWords,
      double rate,
      double decay,
      double dropout,
      boolean hasPrior,
      boolean damped,
      double kept,
      double slightShare) {}

  /** One thread's way from sentences to gradients. */
  final class Backpropagation {
    final Gradients gradients = new Gradients(parameters);
    private final TrainingPass pass = new TrainingPass(trunk, dropout, counts, schedule.hasPrior);
    private final TrunkPass fixed = new TrunkPass(trunk);
    private final List<Objective.Loss> losses =
        objectives.stream().map(objective -> objective.loss().get()).toList();
    private final Buffer dVectors = new Buffer();

    /** Adds the gradient of all heads' loss on some sentences, longest first, and returns it. */
    double accumulate(List<Integer> examples, SplittableRandom random, Workers spare) {
      List<Sentence> sentences = examples.stream().map(data::get).toList();
      Vectors vectors = frozen ? fixed.forward(sentences) : pass.forward(sentences, random, spare);
      float[] dx = dVectors.zeros(vectors.rows() * trunk.outputs());
      Objective.Shard shard =
          new Objective.Shard(examples, vectors, dropout.drawing(random), dx, gradients);
      double sum = 0;
      for (Objective.Loss loss : losses) {
        sum += loss.accumulate(shard);
      }
      if (!frozen) {
        pass.backward(dx, gradients);
      }
      return sum;
    }
  }

  final List<Parameter> parameters = new ArrayList<>();
  final List<Backpropagation> shards = new ArrayList<>();
  private final Trunk trunk;
  private final List<Objective> objectives;
  private final List<Sentence> data;
  private final Long2IntMap counts;
  private final Schedule schedule;
  private final Dropout dropout;
  private final long seed;

  /** Whether only the heads learn, as other stages read the trunk too. */
  private final boolean frozen;

  Trainer(
      Trunk trunk,
      List<Objective> objectives,
      List<Sentence> data,
      Long2IntMap counts,
      Schedule schedule,
      long seed) {
    this.trunk = trunk;
    this.objectives = objectives;
    frozen = trunk.shared && schedule.hasPrior;
    this.data = frozen ? data.stream().map(Sentence::keepingContexts).toList() : data;
    this.counts = counts;
    this.schedule = schedule;
    this.seed = seed;
    dropout = Dropout.of(schedule.dropout, new SplittableRandom(seed));
    List<Matrix> matrices = new ArrayList<>(frozen ? List.of() : trunk.matrices());
    objectives.forEach(objective -> matrices.addAll(objective.head().matrices()));
    matrices.forEach(
        matrix -> parameters.add(new Parameter(matrix, schedule.hasPrior, schedule.damped)));
    for (int shard = 0; shard < SHARDS; shard++) {
      shards.add(new Backpropagation());
    }
  }

  /** Trains the weights in place and freezes them. With held-out scores it may stop early. */
  void train(@Nullable Supplier<Counts> heldOut, Workers workers, String task, Progress progress) {
    Random order = new Random(seed);
    SplittableRandom random = new SplittableRandom(seed);
    EarlyStopping stopping = new EarlyStopping(schedule.epochs, schedule.rate);
    long total = 100L * schedule.epochs;
    List<float[]> best = List.of();
    for (int epoch = 0; epoch < stopping.end(); epoch++) {
      List<List<Integer>> parts = split(order);
      for (int first = 0; first < parts.size(); first += SHARDS) {
        double now = epoch + (first + 0.5) / parts.size();
        List<List<Integer>> batch = parts.subList(first, Math.min(first + SHARDS, parts.size()));
        step(batch, stopping.rate(now), random, workers);
        progress.step(task, (long) (now / stopping.end() * total), total);
      }
      if (schedule.damped && heldOut == null && epoch >= BURN_IN * schedule.epochs) {
        parameters.forEach(Parameter::sample);
      }
      if (heldOut != null && stopping.isBest(heldOut.get(), epoch + 1)) {
        best = parameters.stream().map(parameter -> parameter.values.clone()).toList();
      }
    }
    for (int i = 0; stopping.endedWorse() && i < best.size(); i++) {
      System.arraycopy(best.get(i), 0, parameters.get(i).values, 0, best.get(i).length);
    }
    parameters.forEach(parameter -> parameter.freeze((float) schedule.kept));
    progress.step(task, total, total);
  }

  private void step(
      List<List<Integer>> batch, double rate, SplittableRandom random, Workers workers) {
    List<SplittableRandom> randoms = batch.stream().map(shard -> random.split()).toList();
    Workers spare = workers.beyond(batch.size());
    workers.forEach(
        batch.size(), i -> shards.get(i).accumulate(batch.get(i), randoms.get(i), spare));
    List<Gradients> sums = shards.stream().map(shard -> shard.gradients).toList();
    workers.forEach(parameters.size(), i -> parameters.get(i).update(sums, rate, schedule.decay));
  }

  /** Whether a sentence has only some predicates marked. Such may far outnumber a treebank's. */
  static boolean isSlight(Sentence sentence) {
    return Marks.SOME_PREDICATES.equals(sentence.comment(Marks.PARTIAL));
  }

  /** An epoch's shards in random order. Sentences of like length fill a recurrent layer's steps. */
  private List<List<Integer>> split(Random order) {
    List<Integer> sorted = new ArrayList<>(IntStream.range(0, data.size()).boxed().toList());
    if (schedule.slightShare < 1) {
      sorted.removeIf(i -> isSlight(data.get(i)) && order.nextDouble() > schedule.slightShare);
    }
    Collections.shuffle(sorted, order);
    ToIntFunction<Integer> length = i -> data.get(i).size();
    List<List<Integer>> parts = new ArrayList<>();
    for (int from = 0; from < sorted.size(); from += SORTED_RUN) {
      List<Integer> part = sorted.subList(from, Math.min(from + SORTED_RUN, sorted.size()));
      part.sort(Comparator.comparingInt(length).reversed());
      parts.addAll(Steps.split(part, length, schedule.batchWords / SHARDS));
    }
    Collections.shuffle(parts, order);
    return parts;
  }
}
