package dev.graft;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.learn.neural.Gradients;
import dev.graft.learn.neural.Parameter;
import dev.graft.learn.neural.Trainer;
import java.util.List;
import java.util.SplittableRandom;

/** Back-propagation against central differences, with dropout on and its seed fixed. */
public final class Gradient {
  private Gradient() {}

  public static <E> void check(List<Parameter> parameters, Trainer.Loss<E> loss, List<E> examples) {
    SplittableRandom random = new SplittableRandom(1);
    // Large weights give gradients that stand clear of a float's rounding.
    for (Parameter parameter : parameters) {
      for (int i = 0; i < parameter.values().length; i++) {
        parameter.values()[i] = (float) random.nextDouble(-0.6, 0.6);
      }
      parameter.refresh(true);
    }
    Gradients analytic = new Gradients(parameters);
    Gradients unused = new Gradients(parameters);
    loss.accumulate(examples, analytic, new SplittableRandom(2));
    for (Parameter parameter : parameters) {
      float[] values = parameter.values();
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
            parameter.refresh(true);
            numeric += loss.accumulate(examples, unused, new SplittableRandom(2)) / (2 * step);
          }
          nearest = Math.min(nearest, Math.abs(numeric - analytic.of(parameter)[i]));
        }
        values[i] = old;
        parameter.refresh(true);
        error += nearest;
        size += Math.abs(analytic.of(parameter)[i]);
      }
      assertThat(error / size).as("parameter %d", parameters.indexOf(parameter)).isLessThan(0.02);
    }
  }
}
