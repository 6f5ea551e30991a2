package dev.graft.parse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.Toy;
import dev.graft.learn.Progress;
import dev.graft.learn.neural.Gradients;
import dev.graft.learn.neural.Parameter;
import dev.graft.learn.neural.Trainer;
import dev.graft.network.BiLstm;
import dev.graft.network.Noise;
import dev.graft.parse.graph.Biaffine;
import dev.graft.parse.graph.BiaffineLoss;
import dev.graft.parse.transition.Mlp;
import dev.graft.parse.transition.MlpLoss;
import dev.graft.text.Sentence;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** Back-propagation against central differences, with dropout on and its seed fixed. */
class GradientTest {
  private final List<Sentence> data =
      Toy.treebank(5, 1, "obj").stream()
          .sorted(Comparator.comparingInt(Sentence::size).reversed())
          .toList();
  private final SplittableRandom random = new SplittableRandom(1);
  private final Scheme scheme = Scheme.EMPTY.plus(data);
  private final Long2IntMap counts = BiLstm.count(data);
  private final BiLstm context = BiLstm.random(counts, 10, 9, 2, random);
  private final Noise noise = Noise.of(0.1, context.vocabulary(), counts, random);
  private final List<Example> examples = Example.reachable(data, scheme, Progress.NONE);

  @Test
  void ofTheMlp() {
    Mlp mlp = Mlp.random(context, 11, scheme.size(), random);
    check(mlp.parameters(), new MlpLoss(mlp, scheme, noise));
  }

  @Test
  void ofTheBiaffineScorer() {
    Biaffine network = Biaffine.random(context, 12, 11, scheme.size(), random);
    check(network.parameters(), new BiaffineLoss(network, scheme, noise));
  }

  private void check(List<Parameter> parameters, Trainer.Loss<Example> loss) {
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
        double numeric = 0;
        for (float step : new float[] {2e-3f, -2e-3f}) {
          values[i] = old + step;
          parameter.refresh(true);
          numeric += loss.accumulate(examples, unused, new SplittableRandom(2)) / (2 * step);
        }
        values[i] = old;
        parameter.refresh(true);
        error += Math.abs(numeric - analytic.of(parameter)[i]);
        size += Math.abs(numeric);
      }
      assertThat(error / size).as("parameter %d", parameters.indexOf(parameter)).isLessThan(0.02);
    }
  }
}
