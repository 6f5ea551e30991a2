package dev.graft.tag;

import dev.graft.learn.linear.Chain;
import dev.graft.math.Softmax;
import dev.graft.neural.Buffer;
import dev.graft.neural.Dense;
import dev.graft.neural.Layer;
import dev.graft.neural.Matrix;
import dev.graft.neural.Objective;
import dev.graft.neural.ReluLayer;
import dev.graft.neural.Vectors;
import dev.graft.store.SectionReader;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * A softmax over the word classes. A class scores the sum of its UPOS's score and its XPOS's, so
 * that a rare pair learns from common ones.
 *
 * @param parts the output layer, with a row for each of the classes' parts
 */
record TagHead(Dense hidden, Matrix parts) implements Layer {
  static TagHead random(int inputs, int units, WordClasses classes, SplittableRandom random) {
    return new TagHead(
        Dense.random(inputs, units, random),
        Matrix.random(Matrix.Use.CLASSES, classes.parts(), units, 0.1, random));
  }

  /** A copy with room for new tags. */
  TagHead grown(WordClasses classes) {
    return new TagHead(hidden.copy(), parts.grown(classes.parts(), part -> -1));
  }

  @Override
  public List<Matrix> matrices() {
    return Layer.matrices(List.of(hidden), parts);
  }

  static TagHead read(SectionReader in, int inputs, WordClasses classes) {
    Dense hidden = Dense.read(in, inputs);
    return new TagHead(
        hidden, Matrix.read(in, Matrix.Use.CLASSES, classes.parts(), hidden.outputs()));
  }

  /** To find each class that is not {@link Chain#UNKNOWN}, by its negative log-likelihood. */
  Objective objective(WordClasses classes, List<int[]> gold) {
    return new Objective(this, () -> new Loss(classes, gold));
  }

  /** One thread's forward pass. */
  class Scorer {
    final WordClasses classes;
    final ReluLayer units = new ReluLayer(hidden.outputs());
    private final Buffer sums = new Buffer();
    private final Buffer partScores = new Buffer();
    private final float[] probabilities;

    Scorer(WordClasses classes) {
      this.classes = classes;
      probabilities = new float[classes.size()];
    }

    void prepare(Vectors vectors) {
      hidden.forward(vectors.rows(), vectors.values(), sums);
    }

    /** The probability of each class for the word in a row; the caller may change the array. */
    float[] probabilities(int row) {
      float[] sum = units.clear();
      System.arraycopy(sums.values(), row * sum.length, sum, 0, sum.length);
      units.activate();
      float[] scores = units.scores(parts, partScores);
      for (int label = 0; label < probabilities.length; label++) {
        int[] own = classes.partsOf(label);
        probabilities[label] = scores[own[0]] + scores[own[1]];
      }
      Softmax.apply(probabilities, probabilities.length);
      return probabilities;
    }
  }

  private final class Loss extends Scorer implements Objective.Loss {
    private final List<int[]> gold;
    private final float[] dParts = new float[parts.rows()];
    private final Buffer dSums = new Buffer();

    Loss(WordClasses classes, List<int[]> gold) {
      super(classes);
      this.gold = gold;
    }

    @Override
    public double accumulate(Objective.Shard shard) {
      Vectors x = shard.vectors();
      prepare(x);
      float[] dy = dSums.zeros(x.rows() * hidden.outputs());
      double loss = 0;
      for (int s = 0; s < shard.examples().size(); s++) {
        int[] labels = gold.get(shard.examples().get(s));
        for (int i = 0; i < labels.length; i++) {
          loss += labels[i] == Chain.UNKNOWN ? 0 : learn(x.row(s, i + 1), labels[i], shard);
        }
      }
      hidden.backward(x.rows(), x.values(), dy, shard.dVectors(), shard.gradients());
      return loss;
    }

    private double learn(int row, int right, Objective.Shard shard) {
      float[] gradient = probabilities(row);
      double loss = -Math.log(gradient[right]);
      gradient[right] -= 1;
      Arrays.fill(dParts, 0);
      for (int label = 0; label < classes.size(); label++) {
        for (int part : classes.partsOf(label)) {
          dParts[part] += gradient[label];
        }
      }
      units.backward(parts, dParts, shard.gradients());
      float[] dSum = units.gradient();
      System.arraycopy(dSum, 0, dSums.values(), row * dSum.length, dSum.length);
      return loss;
    }
  }
}
