package dev.graft.neural;

import dev.graft.learn.Workers;
import dev.graft.text.Sentence;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/**
 * One thread's training runs of a {@link Trunk}, forward and backward. So that a network copes with
 * less, they hide units, rare words (Kiperwasser and Goldberg 2016), and whole columns, which a
 * target file may lack.
 */
final class TrainingPass extends TrunkPass {
  /** Any word is dropped this often, and one seen n times a further 1 / (1 + n) of the rest. */
  private static final double WORD_DROPOUT = 0.1;

  private static final double COLUMN_DROPOUT = 0.1;

  /** The chance of hiding the encoder's vector of a word, so that it is told from its context. */
  private static final double VECTOR_DROPOUT = 0.1;

  /** The rows of one task, as many as a product takes at a time. */
  private static final int BLOCK = 128;

  private final Dropout dropout;

  /** For each row of the vocabulary, the chance that it is read as unknown. */
  private final float[] keyDropout;

  private final List<Buffer> dropped = Buffer.many(depth + 1);
  private final List<Buffer> inputGradients = Buffer.many(depth + 1);

  /** Pairs of a word's row and a row of the embeddings that was added to it. */
  private final IntArrayList read = new IntArrayList();

  private SplittableRandom random = new SplittableRandom(0);
  private Workers workers = Workers.NONE;
  private long seed;

  /** For data in which the keys have these counts, which after a prior say nothing of rarity. */
  TrainingPass(Trunk trunk, Dropout dropout, Long2IntMap counts, boolean hasPrior) {
    super(trunk, Buffer.many(trunk.layers.size()), Buffer.many(trunk.layers.size()));
    this.dropout = dropout;
    keyDropout = new float[trunk.vocabulary.size()];
    for (Long2IntMap.Entry entry : counts.long2IntEntrySet()) {
      int row = trunk.vocabulary.row(entry.getLongKey());
      if (row >= 0 && WordFeatures.kind(entry.getLongKey()) <= WordFeatures.LEMMA) {
        double rarity = hasPrior ? 0 : (1 - WORD_DROPOUT) / (1 + entry.getIntValue());
        keyDropout[row] = (float) (WORD_DROPOUT + rarity);
      }
    }
  }

  /** The workers share this pass and the next backward one, and change no sum's order. */
  Vectors forward(List<Sentence> sentences, SplittableRandom source, Workers spare) {
    random = source;
    workers = spare;
    seed = random.nextLong();
    read.clear();
    return forward(sentences);
  }

  @Override
  void bothWays(int level, Consumer<Lstm.Pass> work) {
    workers.forEach(2, way -> work.accept(passes.get(2 * level - 2 + way)));
  }

  @Override
  float[] project(Projection projection, List<Sentence> sentences, float[] input) {
    int width = projection.layer().inputs();
    IntArrayList hidden = new IntArrayList();
    for (int s = 0; s < sentences.size(); s++) {
      for (int word = 0; word < sentences.get(s).size(); word++) {
        if (random.nextDouble() < VECTOR_DROPOUT) {
          int row = steps.row(s, word);
          Arrays.fill(input, row * width, (row + 1) * width, 0);
          hidden.add(row);
        }
      }
    }
    dropout.apply(seed - 1, input, steps.rows() * width);
    float[] x = super.project(projection, sentences, input);
    int unknown = trunk.row(WordFeatures.unknown(WordFeatures.VECTOR));
    hidden.forEach((int row) -> addEmbedding(unknown, row, x));
    return x;
  }

  @Override
  void embed(Sentence sentence, int index, float[] x) {
    int hidden = hiddenKinds();
    for (int id = 1; id <= sentence.size(); id++) {
      WordFeatures.extract(sentence, id, keys);
      // One draw for the word: its lemma should not give away a form that was dropped.
      float draw = random.nextFloat();
      for (int i = 0; i < keys.size(); i++) {
        int kind = WordFeatures.kind(keys.getLong(i));
        int row = trunk.row(keys.getLong(i));
        if (row >= 0 && ((hidden >> kind & 1) != 0 || draw < keyDropout[row])) {
          row = trunk.row(WordFeatures.unknown(kind));
        }
        addEmbedding(row, steps.row(index, id - 1), x);
      }
    }
  }

  /**
   * The kinds of feature to hide in one sentence, as a set of bits. Spelling is among them, since
   * some domains are written all in one case.
   */
  private int hiddenKinds() {
    boolean all = random.nextDouble() < COLUMN_DROPOUT / 3;
    int hidden = 0;
    for (int kind = WordFeatures.LEMMA; kind < WordFeatures.KINDS; kind++) {
      boolean withAll = all && kind != WordFeatures.SPELLING;
      hidden |= withAll || random.nextDouble() < COLUMN_DROPOUT ? 1 << kind : 0;
    }
    return hidden;
  }

  @Override
  void addEmbedding(int row, int wordRow, float[] x) {
    super.addEmbedding(row, wordRow, x);
    if (row >= 0) {
      read.add(wordRow);
      read.add(row);
    }
  }

  /** A copy, as the backward pass needs the states whole. */
  @Override
  float[] output(int level) {
    float[] kept = dropped.get(level).room(size(level));
    System.arraycopy(super.output(level), 0, kept, 0, size(level));
    dropout.apply(seed + level, kept, size(level));
    return kept;
  }

  /** Back-propagates the gradient of the last forward pass's result, and uses it up. */
  void backward(float[] gradient, Gradients gradients) {
    float[] above = gradient;
    for (int level = depth; level >= 1; level--) {
      float[] below = inputGradients.get(level).zeros(size(level - 1));
      if (isResidual(level)) {
        System.arraycopy(above, 0, below, 0, size(level));
      }
      dropout.apply(seed + level, above, size(level));
      backward(level, above, below, gradients);
      above = below;
    }
    dropout.apply(seed, above, size(0));
    addWeightGradients(above, gradients);
  }

  private void backward(int level, float[] above, float[] below, Gradients gradients) {
    float[] states = super.output(level);
    bothWays(level, pass -> pass.backward(steps, states, above, gradients));
    workers.forEach(
        (steps.rows() + BLOCK - 1) / BLOCK,
        block -> {
          int end = Math.min(steps.rows(), (block + 1) * BLOCK);
          super.bothWays(
              level, pass -> pass.addInputGradient(block * BLOCK, end, below, gradients));
        });
  }

  private void addWeightGradients(float[] dInput, Gradients gradients) {
    workers.forEach(
        1 + passes.size(),
        task -> {
          if (task == 0) {
            addInputLayer(dInput, gradients);
          } else {
            passes
                .get(task - 1)
                .addWeightGradients(steps.rows(), handed[(task - 1) / 2], gradients);
          }
        });
  }

  private void addInputLayer(float[] dInput, Gradients gradients) {
    if (trunk.projection != null) {
      trunk.projection.layer().backward(steps.rows(), encoded.values(), dInput, gradients);
    }
    int width = trunk.embeddings.columns();
    for (int i = 0; i < read.size(); i += 2) {
      gradients.addRow(trunk.embeddings, read.getInt(i + 1), dInput, read.getInt(i) * width);
    }
  }
}
