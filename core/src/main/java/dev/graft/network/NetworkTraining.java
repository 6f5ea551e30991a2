package dev.graft.network;

import dev.graft.learn.Workers;
import dev.graft.learn.neural.Parameter;
import dev.graft.learn.neural.Trainer;
import dev.graft.stage.Training;
import dev.graft.text.Sentence;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** One run that trains or adapts a network: its data, its schedule and its early stopping. */
public final class NetworkTraining {
  /** The share of the data held out when there is no dev set, and the bounds on its words. */
  private static final double SLICE = 0.02;

  private static final int MIN_SLICE = 200;
  private static final int MAX_SLICE = 2500;

  /** A tiny corpus needs this many updates, however many epochs that takes. */
  private static final int MIN_UPDATES = 400;

  /** A larger target gets fewer epochs. */
  private static final double SMALL_TARGET = 50_000;

  private static final double LARGE_TREEBANK = 200_000;
  private static final double MOST_DROPOUT = 0.33;
  private static final double ENOUGH_ERRORS = 150;

  /**
   * What suits a network.
   *
   * @param rate the learning rate on a large treebank
   * @param dropout likewise
   * @param trainingWords the words that a run reads over all its epochs, where the bounds on epochs
   *     allow
   * @param adaptationEpochs the passes over a small target
   */
  public record Pace(
      NetworkSettings settings,
      double rate,
      double dropout,
      double trainingWords,
      int adaptationEpochs) {}

  public final List<Sentence> data;
  public final Long2IntMap counts;
  public final List<Sentence> heldOut;
  private final Training training;
  private final NetworkSettings settings;
  private final Trainer.Schedule schedule;
  private final double dropout;
  private final double trust;

  private NetworkTraining(
      List<Sentence> data,
      List<Sentence> heldOut,
      Training training,
      NetworkSettings settings,
      Trainer.Schedule usual,
      double dropout,
      double trust) {
    this.trust = trust;
    this.data = data;
    this.heldOut = heldOut;
    this.training = training;
    this.settings = settings;
    this.dropout = dropout;
    counts = BiLstm.count(data);
    int epochs = training.settings().getInt(settings.epochs());
    schedule =
        new Trainer.Schedule(
            epochs > 0 ? epochs : usual.epochs(),
            usual.batchItems(),
            usual.rate() * training.settings().get(settings.rate()),
            usual.decay() * (usual.hasPrior() ? training.settings().get(settings.prior()) : 1),
            usual.hasPrior());
  }

  /** A run from random weights. */
  public static NetworkTraining fromNothing(
      List<Sentence> data, List<Sentence> dev, Training training, Pace pace) {
    long words = words(data);
    List<Sentence> rest = new ArrayList<>(data);
    List<Sentence> heldOut = new ArrayList<>(dev);
    if (dev.isEmpty() && SLICE * words >= MIN_SLICE) {
      Collections.shuffle(rest, new Random(training.seed()));
      while (words(heldOut) < Math.min(SLICE * words, MAX_SLICE) && rest.size() > 1) {
        heldOut.add(rest.remove(rest.size() - 1));
      }
    }
    return fromNothing(rest, heldOut, words, training, pace);
  }

  /** A run from random weights that holds nothing out, and so never stops early. */
  public static NetworkTraining fromNothing(List<Sentence> data, Training training, Pace pace) {
    return fromNothing(data, List.of(), words(data), training, pace);
  }

  private static NetworkTraining fromNothing(
      List<Sentence> rest, List<Sentence> heldOut, long words, Training training, Pace pace) {
    int batch = batch(words / 50);
    double epochs =
        Math.max(
            epochs(pace.trainingWords / words, 40),
            MIN_UPDATES * batch / (double) Math.max(batch, words));
    // A small treebank is overfitted sooner.
    double scarcity = Math.min(2.5, Math.max(0.4, Math.pow(LARGE_TREEBANK / words, 0.75)));
    return new NetworkTraining(
        rest,
        heldOut,
        training,
        pace.settings,
        new Trainer.Schedule((int) epochs, batch, pace.rate, 0.05, false),
        Math.min(MOST_DROPOUT, pace.dropout * scarcity),
        1);
  }

  /**
   * A run from a prior. No slice is held out, as corrections are few. Instead the weights move as
   * fast as the prior's errors call for: slowly in a near domain and on little evidence, and faster
   * than training does in a new annotation scheme.
   *
   * @param trust the share of its way from the prior that each weight keeps in the end
   */
  public static NetworkTraining fromPrior(
      List<Sentence> data,
      List<Sentence> dev,
      Training training,
      Pace pace,
      double errorRate,
      double trust) {
    long words = words(data);
    double distance = Math.max(0.1, Math.min(0.6, errorRate));
    double evidence = Math.min(1, Math.sqrt((1 + errorRate * words) / ENOUGH_ERRORS));
    Trainer.Schedule schedule =
        new Trainer.Schedule(
            epochs(pace.adaptationEpochs * SMALL_TARGET / words, pace.adaptationEpochs),
            batch(words / 20),
            2.4 * distance * evidence * pace.rate,
            0.5,
            true);
    return new NetworkTraining(
        data,
        dev,
        training,
        pace.settings,
        schedule,
        Math.min(MOST_DROPOUT, 1.6 * pace.dropout),
        trust);
  }

  private static int epochs(double affordable, int most) {
    return (int) Math.max(8, Math.min(affordable, most));
  }

  private static int batch(long words) {
    return (int) Math.max(64, Math.min(words, 512));
  }

  /**
   * Trains a network's parameters in place.
   *
   * @param judge scores the network as it stands on some gold sentences, to stop early
   */
  public <E> void run(
      BiLstm context,
      List<Parameter> parameters,
      Function<Noise, Trainer.Loss<E>> loss,
      List<E> examples,
      ToIntFunction<E> length,
      @Nullable Function<List<Sentence>, Trainer.Accuracy> judge) {
    Noise noise =
        Noise.of(dropout, context.vocabulary(), counts, new SplittableRandom(training.seed()));
    List<Parameter> prior =
        trust < 1 ? parameters.stream().map(Parameter::copy).toList() : List.of();
    try (Workers workers = new Workers(training.threads())) {
      new Trainer<>(parameters, () -> loss.apply(noise), length, schedule)
          .train(
              examples,
              judge == null || heldOut.isEmpty() ? null : () -> score(judge, workers),
              training.seed(),
              workers,
              settings.task(),
              training.progress());
    }
    for (int i = 0; i < prior.size(); i++) {
      parameters.get(i).interpolate(prior.get(i), (float) trust);
    }
    parameters.forEach(Parameter::round);
  }

  private Trainer.Accuracy score(
      Function<List<Sentence>, Trainer.Accuracy> judge, Workers workers) {
    int parts = training.threads();
    int size = heldOut.size();
    return workers
        .map(
            parts,
            part -> judge.apply(heldOut.subList(part * size / parts, (part + 1) * size / parts)))
        .stream()
        .reduce(new Trainer.Accuracy(0, 0), Trainer.Accuracy::plus);
  }

  private static long words(List<Sentence> sentences) {
    return sentences.stream().mapToLong(Sentence::size).sum();
  }
}
