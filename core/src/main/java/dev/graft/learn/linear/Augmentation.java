package dev.graft.learn.linear;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Daumé's (2007) feature augmentation: each weight has a shared, a source and a target copy, and an
 * example uses the shared copy and its own domain's. The copies are three blocks of labels, so that
 * a feature is still looked up once.
 */
public final class Augmentation implements Loss<Augmentation.Example> {
  private static final int SOURCE = 1;
  private static final int TARGET = 2;
  private static final int BLOCKS = 3;

  record Example(Chain chain, int block) {}

  private final Decoder decoder;
  private final int labels;
  private final float variance;
  private final Update plain = new Update();
  private final float[] all;

  private Augmentation(Decoder decoder, int labels, float variance) {
    this.variance = variance;
    this.decoder = decoder;
    this.labels = labels;
    all = new float[BLOCKS * labels];
  }

  /**
   * Trains on both domains, and returns the target's weights: the shared ones plus its own.
   *
   * @param variance how freely a domain's own copy moves, relative to the shared one; Daumé's is 1
   */
  public static LinearModel train(Problem problem, List<Chain> target, double variance) {
    List<Example> examples = new ArrayList<>();
    problem.source().forEach(chain -> examples.add(new Example(chain, SOURCE)));
    target.forEach(chain -> examples.add(new Example(chain, TARGET)));
    int labels = problem.labels();
    Augmentation loss = new Augmentation(problem.decoder(), labels, (float) variance);
    Rows folded = new Rows(labels, 0, 0);
    problem
        .train(LinearModel.EMPTY, BLOCKS * labels, examples, loss, 1 / (1 + variance))
        .table()
        .rows()
        .forEach(
            (key, label, weight) -> {
              if (label / labels != SOURCE) {
                folded.add(key, label % labels, weight);
              }
            });
    return new LinearModel(folded);
  }

  @Override
  public double evaluate(Example example, Weights weights, Update update) {
    int offset = example.block() * labels;
    double loss = decoder.evaluate(example.chain(), new View(weights, offset), plain);
    plain.forEach(
        (key, label, amount) -> {
          update.add(key, label, amount);
          update.add(key, offset + label, variance * amount);
        });
    plain.clear();
    return loss;
  }

  /** The weights as one domain sees them. */
  private final class View implements Weights {
    private final Weights weights;
    private final int offset;

    View(Weights weights, int offset) {
      this.weights = weights;
      this.offset = offset;
    }

    @Override
    public int labels() {
      return labels;
    }

    @Override
    public void score(
        FeatureBuffer features, int from, int to, int @Nullable [] wanted, float[] scores) {
      weights.score(features, from, to, null, all);
      for (int label = 0; label < labels; label++) {
        scores[label] = all[label] + all[offset + label];
      }
    }

    @Override
    public float weight(int key, int label) {
      return weights.weight(key, label) + weights.weight(key, offset + label);
    }
  }
}
