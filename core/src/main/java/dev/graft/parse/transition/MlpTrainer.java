package dev.graft.parse.transition;

import dev.graft.network.BiLstm;
import dev.graft.network.NetworkTraining;
import dev.graft.parse.DomainShift;
import dev.graft.parse.Example;
import dev.graft.parse.Parser;
import dev.graft.parse.Scheme;
import dev.graft.stage.Training;
import dev.graft.text.Sentence;
import java.util.List;
import java.util.SplittableRandom;

/** Trains and adapts the transition parser with the MLP: the fast profile. */
public final class MlpTrainer {
  // Twice the work a word adds under half a point, and misses the speed that this profile is for.
  private static final int EMBEDDING = 48;
  private static final int LSTM_UNITS = 48;
  private static final int HIDDEN_UNITS = 64;
  private static final NetworkTraining.Pace PACE =
      new NetworkTraining.Pace(Parser.SETTINGS, 0.005, 0.1, 5e6, 30);

  private MlpTrainer() {}

  public static TransitionParser train(List<Sentence> data, List<Sentence> dev, Training training) {
    NetworkTraining run = NetworkTraining.fromNothing(data, dev, training, PACE);
    SplittableRandom random = new SplittableRandom(training.seed());
    Scheme scheme = Scheme.EMPTY.plus(data);
    int width = Parser.SETTINGS.units(EMBEDDING, training);
    int units = Parser.SETTINGS.units(LSTM_UNITS, training);
    int hidden = Parser.SETTINGS.units(HIDDEN_UNITS, training);
    BiLstm context = BiLstm.random(data, run.counts, width, units, 1, random);
    return fit(scheme, Mlp.random(context, hidden, scheme.size(), random), run, training)
        .calibrated(run.heldOut);
  }

  /** The MLP is the prior's, and so is the scheme, grown by the data. */
  static TransitionParser adapt(
      Mlp mlp,
      Parser prior,
      Scheme scheme,
      List<Sentence> data,
      List<Sentence> dev,
      Training training) {
    DomainShift shift = DomainShift.of(prior, scheme, data);
    NetworkTraining run =
        NetworkTraining.fromPrior(data, dev, training, PACE, shift.errorRate(), shift.trust());
    return fit(scheme, mlp.plus(run.counts, shift.standIns()), run, training);
  }

  private static TransitionParser fit(
      Scheme scheme, Mlp mlp, NetworkTraining run, Training training) {
    TransitionParser parser = new TransitionParser(scheme, mlp);
    run.run(
        mlp.context(),
        mlp.parameters(),
        noise -> new MlpLoss(mlp, scheme, noise),
        Example.reachable(run.data, scheme, training.progress()),
        Example::size,
        parser::accuracy);
    return parser;
  }
}
