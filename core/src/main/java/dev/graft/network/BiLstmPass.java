package dev.graft.network;

import dev.graft.learn.neural.Buffer;
import dev.graft.learn.neural.Gradients;
import dev.graft.learn.neural.Lstm;
import dev.graft.learn.neural.Steps;
import dev.graft.math.Kernels;
import dev.graft.text.Sentence;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** One thread's run of an {@link BiLstm} over a few sentences, forward and, to train, backward. */
public final class BiLstmPass {
  private static final Kernels KERNELS = Kernels.get();

  /** The chance that training hides a word's whole vector, so that it is told from its context. */
  private static final double VECTOR_DROPOUT = 0.1;

  private final BiLstm context;
  private final Noise noise;
  private final boolean training;
  private final int depth;
  private final List<Lstm.Pass> passes = new ArrayList<>();

  /**
   * What each level puts out, before and after dropout and the residual sum; level 0 is the
   * embeddings.
   */
  private final List<Buffer> outputs = new ArrayList<>();

  private final List<Buffer> dropped = new ArrayList<>();
  private final List<Buffer> inputGradients = new ArrayList<>();

  /** The input of the projection, if there is one. */
  private final Buffer vectors = new Buffer();

  private final LongArrayList keys = new LongArrayList();

  /** Pairs of a word's row and a row of the embeddings that was added to it. */
  private final IntArrayList read = new IntArrayList();

  private Steps steps = new Steps(new int[1]);
  private long seed;

  public BiLstmPass(BiLstm context, Noise noise) {
    this.context = context;
    this.noise = noise;
    training = noise.isTraining();
    depth = context.layers().size() / 2;
    Buffer gates = new Buffer();
    Buffer cells = new Buffer();
    for (Lstm lstm : context.layers()) {
      boolean reversed = passes.size() % 2 == 1;
      passes.add(
          new Lstm.Pass(
              lstm, reversed, training ? new Buffer() : gates, training ? new Buffer() : cells));
    }
    for (int level = 0; level <= depth; level++) {
      outputs.add(new Buffer());
      dropped.add(training ? new Buffer() : outputs.get(level));
      inputGradients.add(new Buffer());
    }
  }

  /** Where a word of one of the sentences is among the rows. */
  public int row(int sentence, int id) {
    return steps.row(sentence, id - 1);
  }

  public int rows() {
    return steps.rows();
  }

  /** The words' vectors, a row each. The longest sentence must be first. */
  public float[] forward(List<Sentence> sentences, SplittableRandom random) {
    int[] lengths = new int[sentences.size()];
    Arrays.setAll(lengths, i -> sentences.get(i).size());
    steps = new Steps(lengths);
    seed = random.nextLong();
    read.clear();
    Projection projection = context.projection();
    float[] x =
        projection == null ? outputs.get(0).zeros(size(0)) : project(projection, sentences, random);
    for (int s = 0; s < lengths.length; s++) {
      int hidden = training ? Noise.hiddenKinds(random) : 0;
      for (int id = 1; id <= lengths[s]; id++) {
        WordFeatures.extract(sentences.get(s), id, keys);
        embed(row(s, id), hidden, random, x);
      }
    }
    for (int level = 1; level <= depth; level++) {
      float[] input = drop(level - 1);
      float[] states = outputs.get(level).room(size(level));
      passes.get(2 * level - 2).forward(steps, input, states);
      passes.get(2 * level - 1).forward(steps, input, states);
    }
    return drop(depth);
  }

  /** Back-propagates the gradient of the last forward pass's result, and uses it up. */
  public void backward(float[] gradient, Gradients gradients) {
    float[] above = gradient;
    for (int level = depth; level >= 1; level--) {
      float[] input = dropped.get(level - 1).values();
      float[] below = inputGradients.get(level).zeros(size(level - 1));
      if (isResidual(level)) {
        System.arraycopy(above, 0, below, 0, size(level));
      }
      noise.units().apply(seed + level, above, above, size(level));
      for (Lstm.Pass pass : passes.subList(2 * level - 2, 2 * level)) {
        pass.backward(steps, input, outputs.get(level).values(), above, below, gradients);
      }
      above = below;
    }
    noise.units().apply(seed, above, above, size(0));
    Projection projection = context.projection();
    if (projection != null) {
      projection.layer().backward(rows(), vectors.values(), above, gradients);
    }
    int width = context.embeddings().columns();
    for (int i = 0; i < read.size(); i += 2) {
      gradients.addRow(context.embeddings(), read.getInt(i + 1), above, read.getInt(i) * width);
    }
  }

  private float[] project(
      Projection projection, List<Sentence> sentences, SplittableRandom random) {
    int width = projection.layer().inputs();
    float[] input = vectors.room(rows() * width);
    IntArrayList hidden = new IntArrayList();
    for (int s = 0; s < sentences.size(); s++) {
      for (int id = 1; id <= sentences.get(s).size(); id++) {
        int row = row(s, id);
        if (training && random.nextDouble() < VECTOR_DROPOUT) {
          Arrays.fill(input, row * width, (row + 1) * width, 0);
          hidden.add(row);
        } else {
          projection.standardise(sentences.get(s), id, input, row);
        }
      }
    }
    noise.units().apply(seed - 1, input, input, rows() * width);
    float[] x = projection.layer().forward(rows(), input, outputs.get(0));
    for (int i = 0; i < hidden.size(); i++) {
      addEmbedding(context.row(WordFeatures.unknown(WordFeatures.VECTOR)), hidden.getInt(i), x);
    }
    return x;
  }

  private void embed(int wordRow, int hiddenKinds, SplittableRandom random, float[] x) {
    // One draw for the word: its lemma should not give away a form that was dropped.
    float draw = training ? random.nextFloat() : 1;
    for (int i = 0; i < keys.size(); i++) {
      int kind = WordFeatures.kind(keys.getLong(i));
      int row = context.row(keys.getLong(i));
      if (training
          && row >= 0
          && ((hiddenKinds >> kind & 1) != 0 || draw < noise.keyDropout()[row])) {
        row = context.row(WordFeatures.unknown(kind));
      }
      if (row >= 0) {
        addEmbedding(row, wordRow, x);
      }
    }
  }

  private void addEmbedding(int row, int wordRow, float[] x) {
    int width = context.embeddings().columns();
    KERNELS.add(context.embeddings().values(), row * width, x, wordRow * width, width);
    if (training) {
      read.add(wordRow);
      read.add(row);
    }
  }

  /** What a level passes on. */
  private float[] drop(int level) {
    if (training) {
      float[] kept = dropped.get(level).room(size(level));
      noise.units().apply(seed + level, outputs.get(level).values(), kept, size(level));
    }
    float[] result = dropped.get(level).values();
    if (isResidual(level)) {
      KERNELS.add(dropped.get(level - 1).values(), 0, result, 0, size(level));
    }
    return result;
  }

  /** A layer that keeps the width adds to its input, which lets a deep network learn sooner. */
  private boolean isResidual(int level) {
    return level > 0 && size(level) == size(level - 1);
  }

  private int size(int level) {
    return steps.rows()
        * (level == 0
            ? context.embeddings().columns()
            : 2 * context.layers().get(2 * level - 1).units());
  }
}
