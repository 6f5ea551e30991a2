package dev.graft.parse.graph;

import dev.graft.network.BiLstm;
import dev.graft.network.NetworkTraining;
import dev.graft.parse.DomainShift;
import dev.graft.parse.Example;
import dev.graft.parse.Parser;
import dev.graft.parse.ReversedParser;
import dev.graft.parse.Scheme;
import dev.graft.parse.combine.CombinedParser;
import dev.graft.parse.transition.MlpTrainer;
import dev.graft.stage.Training;
import dev.graft.text.Sentence;
import java.util.List;
import java.util.SplittableRandom;

/** Trains and adapts the {@link GraphParser}: the accurate profile. */
public final class GraphTrainer {
  private static final int UNITS = 96;
  private static final int LAYERS = 2;
  private static final NetworkTraining.Pace PACE =
      new NetworkTraining.Pace(Parser.SETTINGS, 0.003, 0.18, 5e6, 30);

  private GraphTrainer() {}

  public static GraphParser train(List<Sentence> data, List<Sentence> dev, Training training) {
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
    return train(data, dev, training, UNITS, LAYERS, advisers);
  }

  /** A small network without advisers, which trains as quickly as the fast profile. */
  public static GraphParser sketch(List<Sentence> data, Training training) {
    return train(data, List.of(), training, UNITS / 2, 1, List.of());
  }

  private static GraphParser train(
      List<Sentence> data,
      List<Sentence> dev,
      Training training,
      int units,
      int layers,
      List<Parser> advisers) {
    NetworkTraining run = NetworkTraining.fromNothing(fitting(data), fitting(dev), training, PACE);
    SplittableRandom random = new SplittableRandom(training.seed());
    Scheme scheme = Scheme.EMPTY.plus(data);
    BiLstm context = BiLstm.random(run.counts, units, units, layers, random);
    return fit(
        scheme, Biaffine.random(context, units, units, scheme.size(), random), run, advisers);
  }

  static GraphParser adapt(
      GraphParser prior, List<Sentence> data, List<Sentence> dev, Training training) {
    Scheme scheme = prior.scheme.plus(data);
    DomainShift shift = DomainShift.of(prior, scheme, data);
    NetworkTraining run =
        NetworkTraining.fromPrior(fitting(data), fitting(dev), training, PACE, shift.errorRate());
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
