package dev.graft.neural;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.Toy;
import dev.graft.ToyEncoder;
import dev.graft.learn.Settings;
import dev.graft.learn.Workers;
import dev.graft.stage.Profile;
import dev.graft.stage.Recipe;
import dev.graft.stage.Training;
import dev.graft.text.Sentence;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;

/** Back-propagation against central differences, with dropout on and its seed fixed. */
public final class Gradient {
  private Gradient() {}

  /** Five sentences with an encoder's vectors, the longest first. */
  public static final List<Sentence> DATA =
      ToyEncoder.encoded(Toy.treebank(5, 1, "obj")).stream()
          .sorted(Comparator.comparingInt(Sentence::size).reversed())
          .toList();

  /** Checks a narrow trunk of three layers under the heads that are made for its width. */
  public static void check(IntFunction<List<Objective>> heads) {
    NetworkSettings settings = NetworkSettings.of("test");
    Training training =
        Training.DEFAULT
            .with(Recipe.of(Profile.ENCODER))
            .with(Settings.DEFAULT.with(settings.width(), 0.036));
    NetworkTraining run = new NetworkTraining(Recipe.Network.ARCS, settings, DATA, null, training);
    Trainer trainer = run.trainer(heads.apply(run.trunk.outputs()));
    List<Parameter> parameters = trainer.parameters;
    List<Integer> examples = List.of(0, 1, 2, 3, 4);
    SplittableRandom random = new SplittableRandom(1);
    // Large weights give gradients that stand clear of a float's rounding.
    for (Parameter parameter : parameters) {
      for (int i = 0; i < parameter.values.length; i++) {
        parameter.values[i] = (float) random.nextDouble(-0.5, 0.5);
      }
      parameter.publish();
    }
    trainer.shards.get(0).accumulate(examples, new SplittableRandom(2), Workers.NONE);
    Gradients analytic = trainer.shards.get(0).gradients;

    for (Parameter parameter : parameters) {
      float[] values = parameter.values;
      double error = 0;
      double size = 0;
      for (int trial = 0; trial < 25; trial++) {
        int i = random.nextInt(values.length);
        float old = values[i];
        double nearest = Double.POSITIVE_INFINITY;
        // A long step may cross a ReLU's kink, and a short one is lost in rounding.
        for (float length : new float[] {4e-3f, 1e-3f}) {
          double numeric = 0;
          for (float step : new float[] {length, -length}) {
            values[i] = old + step;
            parameter.publish();
            numeric +=
                trainer.shards.get(1).accumulate(examples, new SplittableRandom(2), Workers.NONE)
                    / (2 * step);
          }
          nearest = Math.min(nearest, Math.abs(numeric - analytic.of(parameter.matrix)[i]));
        }
        values[i] = old;
        parameter.publish();
        error += nearest;
        size += Math.abs(analytic.of(parameter.matrix)[i]);
      }
      assertThat(error / size).as("parameter %d", parameters.indexOf(parameter)).isLessThan(0.02);
    }
  }
}
