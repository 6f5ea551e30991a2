package dev.graft.parse.transition;

import dev.graft.network.BiLstm;
import dev.graft.network.NetworkTraining;
import dev.graft.network.NetworkTraining.Pace;
import dev.graft.parse.DomainShift;
import dev.graft.parse.Example;
import dev.graft.parse.Parser;
import dev.graft.parse.Scheme;
import dev.graft.stage.Profile;
import dev.graft.stage.Training;
import dev.graft.text.Sentence;
import java.util.List;
import java.util.SplittableRandom;

/** Trains and adapts the transition parser with the MLP: the fast profile. */
public final class MlpTrainer {
  /** A network's sizes, and the pace that suits it. */
  private record Design(int width, int lstmUnits, int hiddenUnits, Pace pace) {}

  // Twice the work a word adds under half a point, and misses the speed that this profile is for.
  private static final Design FAST =
      new Design(48, 48, 64, new Pace(Parser.SETTINGS, 0.005, 0.1, 5e6, 30));
  private static final Design ENCODER =
      new Design(96, 64, 96, new Pace(Parser.SETTINGS, 0.004, 0.17, 5e6, 10));
  private static final Pace ENCODER_FOLD = new Pace(Parser.SETTINGS, 0.004, 0.1, 1e6, 10);

  private MlpTrainer() {}

  public static TransitionParser train(List<Sentence> data, List<Sentence> dev, Training training) {
    boolean encoded = training.profile() == Profile.ENCODER;
    Design design = encoded ? ENCODER : FAST;
    NetworkTraining run =
        NetworkTraining.fromNothing(
            data, dev, training, encoded && training.fold() ? ENCODER_FOLD : design.pace);
    SplittableRandom random = new SplittableRandom(training.seed());
    Scheme scheme = Scheme.EMPTY.plus(data);
    int width = Parser.SETTINGS.units(design.width, training);
    int units = Parser.SETTINGS.units(design.lstmUnits, training);
    int hidden = Parser.SETTINGS.units(design.hiddenUnits, training);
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
    Design design = mlp.context().projection() == null ? FAST : ENCODER;
    DomainShift shift = DomainShift.of(prior, scheme, data);
    NetworkTraining run =
        NetworkTraining.fromPrior(
            data, dev, training, design.pace, shift.errorRate(), shift.trust());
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
