package dev.graft.parse;

import dev.graft.stage.Training;
import dev.graft.text.Sentence;
import java.util.List;
import java.util.SplittableRandom;

/** Trains and adapts the transition parser with the MLP: the fast profile. */
final class MlpTrainer {
  private MlpTrainer() {}

  static TransitionParser train(List<Sentence> data, List<Sentence> dev, Training training) {
    NetworkTraining run =
        NetworkTraining.fromNothing(data, dev, training, Noise.p("budget", 6e6), 0.005, 0.08);
    SplittableRandom random = new SplittableRandom(training.seed());
    Scheme scheme = Scheme.EMPTY.plus(data);
    Encoder encoder =
        Encoder.random(
            run.counts,
            (int) Noise.p("width", 48),
            (int) Noise.p("units", 48),
            (int) Noise.p("depth", 1),
            random);
    return fit(
            scheme,
            Mlp.random(encoder, (int) Noise.p("hidden", 64), scheme.size(), random),
            run,
            training)
        .calibrated(run.heldOut);
  }

  /** The scheme is the prior's, grown by the data. */
  static TransitionParser adapt(
      Mlp prior, Scheme scheme, List<Sentence> data, List<Sentence> dev, Training training) {
    DomainShift shift =
        DomainShift.of(
            new TransitionParser(scheme.first(prior.left().rows()), prior), scheme, data);
    NetworkTraining run = NetworkTraining.fromPrior(data, dev, training, shift, 0.012, 0.16);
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
