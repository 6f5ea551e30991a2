package dev.graft.parse.graph;

import dev.graft.network.BiLstm;
import dev.graft.network.NetworkTraining;
import dev.graft.network.NetworkTraining.Pace;
import dev.graft.parse.DomainShift;
import dev.graft.parse.Example;
import dev.graft.parse.Parser;
import dev.graft.parse.ReversedParser;
import dev.graft.parse.Scheme;
import dev.graft.parse.combine.CombinedParser;
import dev.graft.parse.transition.MlpTrainer;
import dev.graft.stage.Profile;
import dev.graft.stage.Training;
import dev.graft.text.Sentence;
import java.util.List;
import java.util.SplittableRandom;

/** Trains and adapts the {@link GraphParser}: the accurate and encoder profiles. */
public final class GraphTrainer {
  /** A network's sizes, and the pace that suits it. */
  private record Design(int width, int units, int layers, int arcUnits, int labelUnits, Pace pace) {
    Design scaled(Training training) {
      return new Design(
          Parser.SETTINGS.units(width, training),
          Parser.SETTINGS.units(units, training),
          layers,
          Parser.SETTINGS.units(arcUnits, training),
          Parser.SETTINGS.units(labelUnits, training),
          pace);
    }
  }

  private static final Pace PACE = new Pace(Parser.SETTINGS, 0.003, 0.18, 5e6, 30);
  private static final Design ACCURATE = new Design(96, 96, 2, 96, 96, PACE);
  private static final Design SKETCH = new Design(48, 48, 1, 48, 48, PACE);
  private static final Design ENCODER =
      new Design(256, 128, 3, 128, 96, new Pace(Parser.SETTINGS, 0.003, 0.27, 7e6, 10));

  private GraphTrainer() {}

  public static Parser train(List<Sentence> data, List<Sentence> dev, Training training) {
    if (training.profile() == Profile.ENCODER && training.fold()) {
      // The large network would cost more in the folds than in the run itself.
      return MlpTrainer.train(data, dev, training);
    }
    List<Parser> advisers =
        CombinedParser.fit(
                2,
                training,
                (i, own) ->
                    i == 0
                        ? MlpTrainer.train(data, dev, own)
                        : new ReversedParser(
                            MlpTrainer.train(
                                ReversedParser.reverse(data), ReversedParser.reverse(dev), own)))
            .members();
    return train(
        data, dev, training, training.profile() == Profile.ENCODER ? ENCODER : ACCURATE, advisers);
  }

  /** A small network without advisers, which trains as quickly as the fast profile. */
  public static GraphParser sketch(List<Sentence> data, Training training) {
    return train(data, List.of(), training, SKETCH, List.of());
  }

  private static GraphParser train(
      List<Sentence> data,
      List<Sentence> dev,
      Training training,
      Design usual,
      List<Parser> advisers) {
    Design design = usual.scaled(training);
    NetworkTraining run =
        NetworkTraining.fromNothing(fitting(data), fitting(dev), training, design.pace);
    SplittableRandom random = new SplittableRandom(training.seed());
    Scheme scheme = Scheme.EMPTY.plus(data);
    BiLstm context =
        BiLstm.random(data, run.counts, design.width, design.units, design.layers, random);
    return fit(
        scheme,
        Biaffine.random(context, design.arcUnits, design.labelUnits, scheme.size(), random),
        run,
        advisers);
  }

  static GraphParser adapt(
      GraphParser prior, List<Sentence> data, List<Sentence> dev, Training training) {
    Scheme scheme = prior.scheme.plus(data);
    DomainShift shift = DomainShift.of(prior, scheme, data);
    Design design = prior.network.context().projection() == null ? ACCURATE : ENCODER;
    NetworkTraining run =
        NetworkTraining.fromPrior(
            fitting(data), fitting(dev), training, design.pace, shift.errorRate(), shift.trust());
    List<Parser> advisers =
        CombinedParser.fit(
                prior.advisers.size(),
                training,
                (i, own) -> prior.advisers.get(i).adapt(data, dev, own))
            .members();
    return fit(scheme, prior.network.plus(run.counts, shift.standIns()), run, advisers);
  }

  private static GraphParser fit(
      Scheme scheme, Biaffine network, NetworkTraining run, List<Parser> advisers) {
    run.run(
        network.context(),
        network.parameters(),
        noise -> new BiaffineLoss(network, scheme, noise),
        run.data.stream().map(sentence -> Example.of(sentence, scheme)).toList(),
        Example::size,
        new GraphParser(scheme, network, List.of())::accuracy);
    return new GraphParser(scheme, network, advisers);
  }

  private static List<Sentence> fitting(List<Sentence> sentences) {
    return sentences.stream().filter(sentence -> sentence.size() <= GraphParser.MAX_WORDS).toList();
  }
}
