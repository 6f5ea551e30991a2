package dev.graft.parse.transition;

import dev.graft.learn.neural.Buffer;
import dev.graft.learn.neural.Rectified;
import dev.graft.learn.neural.RowSum;
import dev.graft.network.BiLstmPass;
import dev.graft.network.Noise;
import dev.graft.text.Sentence;
import java.util.List;
import java.util.SplittableRandom;

/**
 * One thread's forward pass of the {@link Mlp}. What it last computed is open to {@link MlpLoss}.
 */
final class MlpScorer implements Classifier.Scorer {

  final BiLstmPass context;
  final Rectified hidden;

  /** The precomputed rows of the words in the slots, and the rows of the state's features. */
  final RowSum words;

  final RowSum features;
  float[] vectors = new float[0];

  /** The source of dropout, which parsing never draws from. */
  SplittableRandom random = new SplittableRandom(0);

  long dropoutSeed;

  private final Mlp mlp;
  private final Noise noise;
  private final int units;
  private final Buffer precomputed = new Buffer();
  private final Buffer moves = new Buffer();
  private final Buffer labels = new Buffer();

  MlpScorer(Mlp mlp, Noise noise) {
    this.mlp = mlp;
    this.noise = noise;
    units = mlp.units();
    context = new BiLstmPass(mlp.context(), noise);
    hidden = new Rectified(units);
    words = new RowSum(units);
    features = new RowSum(units);
  }

  @Override
  public void prepare(List<Sentence> sentences) {
    vectors = context.forward(sentences, random);
    mlp.slots().forward(context.rows(), vectors, precomputed);
  }

  @Override
  public void enter(int sentence, Configuration state) {
    words.clear();
    for (int slot = 0; slot < StateFeatures.SLOTS; slot++) {
      int word = StateFeatures.word(state, slot);
      if (word > 0) {
        words.add(context.row(sentence, word) * StateFeatures.SLOTS + slot);
      }
    }
    StateFeatures.extract(state, features);
    float[] sum = hidden.clear();
    words.addTo(precomputed.values(), sum, 0);
    features.addTo(mlp.features().values(), sum, 0);
    if (noise.isTraining()) {
      dropoutSeed = random.nextLong();
      noise.units().apply(dropoutSeed, sum, sum, units);
    }
    hidden.activate();
  }

  @Override
  public float[] moves() {
    return hidden.scores(mlp.moves(), moves);
  }

  @Override
  public float[] labels(Move arc) {
    return hidden.scores(mlp.labels(arc), labels);
  }
}
