package dev.graft.parse;

import dev.graft.eval.AttachmentScores;
import dev.graft.learn.Setting;
import dev.graft.learn.Workers;
import dev.graft.learn.neural.Parameter;
import dev.graft.learn.neural.Trainer;
import dev.graft.stage.Request;
import dev.graft.stage.Training;
import dev.graft.text.Sentence;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Function;

/** One run that trains or adapts a neural parser: its data, its schedule and its early stopping. */
final class NetworkTraining {
  static final Setting EPOCHS =
      new Setting("parse.epochs", 0, 0, 10_000, "Passes over the data; 0 chooses by its size.");
  static final Setting RATE =
      new Setting(
          "parse.rate", 1, 0.001, 100, "The learning rate, as a multiple of the usual one.");
  static final Setting PRIOR =
      new Setting(
          "parse.prior",
          1,
          0,
          100,
          "In adaptation, the pull towards the source weights, as a multiple of the usual one.");
  static final List<Setting> SETTINGS = List.of(EPOCHS, RATE, PRIOR);

  /** The share of the data held out when there is no dev set, and the bounds on its words. */
  private static final double SLICE = 0.02;

  private static final int MIN_SLICE = 200;
  private static final int MAX_SLICE = 2500;

  /** A tiny corpus needs this many updates, however many epochs that takes. */
  private static final int MIN_UPDATES = 400;

  /** The words that a run reads over all its epochs, where the bounds on epochs allow. */
  private static final double TRAINING_WORDS = 5e6;

  private static final double ADAPTATION_WORDS = 1.5e6;
  private static final double LARGE_TREEBANK = 200_000;
  private static final double ENOUGH_ERRORS = 150;

  /** The learning rate and dropout that suit a network on a large treebank. */
  record Pace(double rate, double dropout) {}

  final List<Sentence> data;
  final Long2IntMap counts;
  final List<Sentence> heldOut;
  private final Training training;
  private final Trainer.Schedule schedule;
  private final double dropout;

  private NetworkTraining(
      List<Sentence> data,
      List<Sentence> heldOut,
      Training training,
      Trainer.Schedule usual,
      double dropout) {
    this.data = data;
    this.heldOut = heldOut;
    this.training = training;
    this.dropout = dropout;
    counts = Encoder.count(data);
    int epochs = training.settings().getInt(EPOCHS);
    schedule =
        new Trainer.Schedule(
            epochs > 0 ? epochs : usual.epochs(),
            usual.batchItems(),
            usual.rate() * training.settings().get(RATE),
            usual.decay() * (usual.hasPrior() ? training.settings().get(PRIOR) : 1),
            usual.hasPrior());
  }

  /** A run from random weights. */
  static NetworkTraining fromNothing(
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
    int batch = batch(words / 50);
    double epochs =
        Math.max(
            epochs(TRAINING_WORDS / words, 40),
            MIN_UPDATES * batch / (double) Math.max(batch, words));
    // A small treebank is overfitted sooner.
    double scarcity = Math.min(2.5, Math.max(0.8, Math.pow(LARGE_TREEBANK / words, 0.75)));
    return new NetworkTraining(
        rest,
        heldOut,
        training,
        new Trainer.Schedule((int) epochs, batch, pace.rate, 0.05, false),
        Math.min(0.33, pace.dropout * scarcity));
  }

  /**
   * A run from a prior. No slice is held out, as corrections are few. Instead the weights move as
   * fast as the prior's errors call for: slowly in a near domain and on little evidence, and faster
   * than training does in a new annotation scheme.
   */
  static NetworkTraining fromPrior(
      List<Sentence> data, List<Sentence> dev, Training training, Pace pace, DomainShift shift) {
    long words = words(data);
    double distance = Math.max(0.1, Math.min(0.6, shift.errorRate()));
    double evidence = Math.min(1, Math.sqrt((1 + shift.errorRate() * words) / ENOUGH_ERRORS));
    Trainer.Schedule schedule =
        new Trainer.Schedule(
            epochs(ADAPTATION_WORDS / words, 30),
            batch(words / 20),
            2.4 * distance * evidence * pace.rate,
            0.5,
            true);
    return new NetworkTraining(data, dev, training, schedule, 1.6 * pace.dropout);
  }

  private static int epochs(double affordable, int most) {
    return (int) Math.max(8, Math.min(affordable, most));
  }

  private static int batch(long words) {
    return (int) Math.max(64, Math.min(words, 512));
  }

  /** Trains the parameters of a parser in place. */
  void run(
      Parser parser,
      Encoder encoder,
      List<Parameter> parameters,
      Function<Noise, Trainer.Loss<Example>> loss,
      List<Example> examples) {
    Noise noise =
        Noise.of(dropout, encoder.vocabulary(), counts, new SplittableRandom(training.seed()));
    try (Workers workers = new Workers(training.threads())) {
      new Trainer<Example>(parameters, () -> loss.apply(noise), Example::size, schedule)
          .train(
              examples,
              heldOut.isEmpty() ? null : () -> score(parser, workers),
              training.seed(),
              workers,
              "parse",
              training.progress());
    }
  }

  private Trainer.Accuracy score(Parser parser, Workers workers) {
    int parts = training.threads();
    int size = heldOut.size();
    AttachmentScores scores =
        workers
            .map(
                parts,
                part -> {
                  List<Sentence> gold =
                      heldOut.subList(part * size / parts, (part + 1) * size / parts);
                  return AttachmentScores.of(gold, parser.annotate(gold, Request.DEFAULT));
                })
            .stream()
            .reduce(AttachmentScores.ZERO, AttachmentScores::plus);
    return new Trainer.Accuracy(scores.both(), scores.words());
  }

  private static long words(List<Sentence> sentences) {
    return sentences.stream().mapToLong(Sentence::size).sum();
  }
}
