package dev.graft.neural;

import static java.util.Objects.requireNonNull;

import dev.graft.math.Kernels;
import dev.graft.text.Sentence;
import dev.graft.text.WordVectors;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** One thread's runs of a {@link Trunk}. Level 0 is the embeddings, and each layer is one more. */
public sealed class TrunkPass permits TrainingPass {
  static final Kernels KERNELS = Kernels.get();

  final Trunk trunk;
  final int depth;
  final List<Lstm.Pass> passes = new ArrayList<>();
  final List<Buffer> outputs = new ArrayList<>();

  /** What each level handed on, with the residual sum. */
  final float[][] handed;

  /** The input of the projection, if there is one. */
  final Buffer encoded = new Buffer();

  final LongArrayList keys = new LongArrayList();
  Steps steps = new Steps(new int[1]);

  /** All layers share their scratch space, which keeps it in cache. */
  public TrunkPass(Trunk trunk) {
    this(
        trunk,
        Collections.nCopies(trunk.layers.size(), new Buffer()),
        Collections.nCopies(trunk.layers.size(), new Buffer()));
  }

  TrunkPass(Trunk trunk, List<Buffer> gates, List<Buffer> cells) {
    this.trunk = trunk;
    depth = trunk.layers.size() / 2;
    for (int i = 0; i < 2 * depth; i++) {
      passes.add(new Lstm.Pass(trunk.layers.get(i), i % 2 == 1, gates.get(i), cells.get(i)));
    }
    outputs.addAll(Buffer.many(depth + 1));
    handed = new float[depth + 1][];
  }

  /**
   * The vectors of a few sentences, of which the longest must be first. Those of a shared trunk are
   * computed once, where the sentences have room to keep them.
   */
  public Vectors forward(List<Sentence> sentences) {
    int[] lengths = new int[sentences.size()];
    Arrays.setAll(lengths, i -> sentences.get(i).size());
    steps = new Steps(lengths);
    List<Map<Object, float[]>> kept = new ArrayList<>();
    for (Sentence sentence : sentences) {
      WordVectors vectors = sentence.vectors();
      if (trunk.shared && vectors != null && vectors.contexts() != null) {
        kept.add(vectors.contexts());
      }
    }
    if (kept.size() < lengths.length) {
      return compute(sentences);
    }
    boolean known = kept.stream().allMatch(each -> each.containsKey(trunk));
    float[] rows = known ? outputs.get(depth).room(size(depth)) : compute(sentences).values();
    int width = trunk.outputs();
    for (int s = 0; s < lengths.length; s++) {
      float[] own = known ? requireNonNull(kept.get(s).get(trunk)) : new float[lengths[s] * width];
      for (int word = 0; word < lengths[s]; word++) {
        if (known) {
          System.arraycopy(own, word * width, rows, steps.row(s, word) * width, width);
        } else {
          System.arraycopy(rows, steps.row(s, word) * width, own, word * width, width);
        }
      }
      kept.get(s).put(trunk, own);
    }
    return new Vectors(steps, rows);
  }

  private Vectors compute(List<Sentence> sentences) {
    Projection projection = trunk.projection;
    float[] x =
        projection == null
            ? outputs.get(0).zeros(size(0))
            : project(projection, sentences, projection.standardise(sentences, steps, encoded));
    for (int s = 0; s < sentences.size(); s++) {
      embed(sentences.get(s), s, x);
    }
    handed[0] = output(0);
    for (int level = 1; level <= depth; level++) {
      float[] states = outputs.get(level).room(size(level));
      float[] input = handed[level - 1];
      bothWays(level, pass -> pass.forward(steps, input, states));
      handed[level] = output(level);
      if (isResidual(level)) {
        KERNELS.add(handed[level - 1], 0, handed[level], 0, size(level));
      }
    }
    return new Vectors(steps, handed[depth]);
  }

  void bothWays(int level, Consumer<Lstm.Pass> work) {
    passes.subList(2 * level - 2, 2 * level).forEach(work);
  }

  float[] project(Projection projection, List<Sentence> sentences, float[] input) {
    return projection.layer().forward(steps.rows(), input, outputs.get(0));
  }

  void embed(Sentence sentence, int index, float[] x) {
    for (int id = 1; id <= sentence.size(); id++) {
      WordFeatures.extract(sentence, id, keys);
      for (int i = 0; i < keys.size(); i++) {
        addEmbedding(trunk.row(keys.getLong(i)), steps.row(index, id - 1), x);
      }
    }
  }

  /** Adds a row of the embeddings to a word's, unless it is -1. */
  void addEmbedding(int row, int wordRow, float[] x) {
    int width = trunk.embeddings.columns();
    if (row >= 0) {
      KERNELS.add(trunk.embeddings.packed, row * width, x, wordRow * width, width);
    }
  }

  float[] output(int level) {
    return outputs.get(level).values();
  }

  /** A layer that keeps the width adds to its input, which lets a deep network learn sooner. */
  boolean isResidual(int level) {
    return size(level) == size(level - 1);
  }

  int size(int level) {
    return steps.rows()
        * (level == 0 ? trunk.embeddings.columns() : 2 * trunk.layers.get(2 * level - 1).units());
  }
}
