package dev.graft.tag;

import dev.graft.learn.neural.Dense;
import dev.graft.learn.neural.Parameter;
import dev.graft.network.BiLstm;
import dev.graft.network.NetworkSettings;
import dev.graft.network.NetworkTraining;
import dev.graft.network.NetworkTraining.Pace;
import dev.graft.stage.Training;
import dev.graft.tag.ClassNetworkLoss.Example;
import dev.graft.text.Sentence;
import java.util.List;
import java.util.SplittableRandom;

/** Trains and adapts a {@link ClassNetwork}. */
final class ClassNetworkTrainer {
  static final NetworkSettings SETTINGS = NetworkSettings.of("tag.network");

  private static final int WIDTH = 128;
  private static final int UNITS = 128;
  private static final int HIDDEN_UNITS = 96;
  private static final Pace PACE = new Pace(SETTINGS, 0.004, 0.24, 4.5e6, 10);

  private static final Pace FOLD_PACE = new Pace(SETTINGS, PACE.rate(), PACE.dropout(), 1e6, 10);

  private ClassNetworkTrainer() {}

  static ClassNetwork train(List<Example> examples, WordClasses classes, Training training) {
    NetworkTraining run =
        NetworkTraining.fromNothing(
            sentences(examples), training, training.fold() ? FOLD_PACE : PACE);
    SplittableRandom random = new SplittableRandom(training.seed());
    int hidden = SETTINGS.units(HIDDEN_UNITS, training);
    BiLstm context =
        BiLstm.random(
            run.data,
            run.counts,
            SETTINGS.units(WIDTH, training),
            SETTINGS.units(UNITS, training),
            1,
            random);
    ClassNetwork network =
        new ClassNetwork(
            context,
            Dense.random(context.outputs(), hidden, random),
            Parameter.random(Parameter.Use.CLASSES, classes.parts(), hidden, 0.1, random));
    return fit(network, examples, classes, run);
  }

  /** The classes are the prior's, grown by the data, on which it errs at this rate. */
  static ClassNetwork adapt(
      ClassNetwork prior,
      double errorRate,
      List<Example> examples,
      WordClasses classes,
      Training training) {
    NetworkTraining run =
        NetworkTraining.fromPrior(sentences(examples), List.of(), training, PACE, errorRate, 1);
    ClassNetwork network =
        new ClassNetwork(
            prior.context().plus(run.counts),
            prior.hidden().copy(),
            prior.parts().grown(classes.parts(), part -> -1));
    return fit(network, examples, classes, run);
  }

  private static ClassNetwork fit(
      ClassNetwork network, List<Example> examples, WordClasses classes, NetworkTraining run) {
    run.run(
        network.context(),
        network.parameters(),
        noise -> new ClassNetworkLoss(network, classes, noise),
        examples,
        Example::size,
        null);
    return network;
  }

  private static List<Sentence> sentences(List<Example> examples) {
    return examples.stream().map(Example::sentence).toList();
  }
}
