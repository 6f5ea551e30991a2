package dev.graft.parse;

import dev.graft.stage.Training;
import dev.graft.text.Sentence;
import java.util.List;
import java.util.SplittableRandom;

/** Trains and adapts the transition parser with the MLP: the fast profile. */
final class MlpTrainer {
  // Twice the work a word adds under half a point, and misses the speed that this profile is for.
  private static final int EMBEDDING = 48;
  private static final int LSTM_UNITS = 48;
  private static final int HIDDEN_UNITS = 64;
  private static final NetworkTraining.Pace PACE = new NetworkTraining.Pace(0.005, 0.1);

  private MlpTrainer() {}

  static TransitionParser train(List<Sentence> data, List<Sentence> dev, Training training) {
    NetworkTraining run = NetworkTraining.fromNothing(data, dev, training, PACE);
    SplittableRandom random = new SplittableRandom(training.seed());
    Scheme scheme = Scheme.EMPTY.plus(data);
    Encoder encoder = Encoder.random(run.counts, EMBEDDING, LSTM_UNITS, 1, random);
    return fit(scheme, Mlp.random(encoder, HIDDEN_UNITS, scheme.size(), random), run, training)
        .calibrated(run.heldOut);
  }

  /** The scheme is the prior's, grown by the data. */
  static TransitionParser adapt(
      Mlp prior, Scheme scheme, List<Sentence> data, List<Sentence> dev, Training training) {
    DomainShift shift =
        DomainShift.of(
            new TransitionParser(scheme.first(prior.left().rows()), prior), scheme, data);
    NetworkTraining run = NetworkTraining.fromPrior(data, dev, training, PACE, shift);
    return fit(scheme, prior.plus(run.counts, shift.standIns()), run, training);
  }

  private static TransitionParser fit(
      Scheme scheme, Mlp mlp, NetworkTraining run, Training training) {
    TransitionParser parser = new TransitionParser(scheme, mlp);
    run.run(
        parser,
        mlp.encoder(),
        mlp.parameters(),
        noise -> new MlpLoss(mlp, scheme, noise),
        Example.reachable(run.data, scheme, training.progress()));
    return parser;
  }
}
