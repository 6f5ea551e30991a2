package dev.graft.neural;

import dev.graft.stage.NetworkRecipe;
import dev.graft.store.Section;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Gives each word a vector in its context, for any number of heads: a bidirectional LSTM over the
 * summed embeddings of {@link WordFeatures}, and perhaps a {@link Projection} of an encoder's
 * vectors.
 */
public final class Trunk {
  /** That of a shared trunk's own section. */
  public static final int VERSION = 1;

  private static final int MAX_DEPTH = 8;

  /** Enough words for efficient products, and few enough to stay in cache. */
  private static final int RUN = 256;

  final Vocabulary vocabulary;
  final Matrix embeddings;
  final @Nullable Projection projection;

  /** The forward and the backward LSTM of each layer in turn. */
  final List<Lstm> layers;

  /**
   * Whether several stages read it. It has then seen no tags, and never changes: a stage that is
   * adapted either leaves it alone or takes a copy.
   */
  final boolean shared;

  private Trunk(
      Vocabulary vocabulary,
      Matrix embeddings,
      @Nullable Projection projection,
      List<Lstm> layers,
      boolean shared) {
    this.shared = shared;
    this.vocabulary = vocabulary;
    this.embeddings = embeddings;
    this.projection = projection;
    this.layers = layers;
  }

  /** An untrained trunk for some data, in which the keys have these counts. */
  static Trunk random(
      NetworkRecipe recipe,
      List<Sentence> data,
      Long2IntMap counts,
      boolean shared,
      SplittableRandom random) {
    double millions = data.stream().mapToLong(Sentence::size).sum() / 1e6;
    Vocabulary vocabulary = grow(Vocabulary.EMPTY, counts, recipe, Math.max(1, millions));
    List<Lstm> layers = new ArrayList<>();
    for (int i = 0; i < 2 * recipe.layers(); i++) {
      layers.add(Lstm.random(i < 2 ? recipe.width() : 2 * recipe.units(), recipe.units(), random));
    }
    return new Trunk(
        vocabulary,
        Matrix.random(Matrix.Use.SPARSE, vocabulary.size(), recipe.width(), 0.1, random),
        recipe.readsEncoder() ? Projection.random(data, recipe.width(), random) : null,
        layers,
        shared);
  }

  /** A copy with rows for new keys. Each starts as the unknown value that it was read as so far. */
  Trunk plus(NetworkRecipe recipe, Long2IntMap counts) {
    Vocabulary grown = grow(vocabulary, counts, recipe, 1);
    return new Trunk(
        grown,
        embeddings.grown(grown.size(), row -> row(grown.key(row))),
        projection == null ? null : projection.copy(),
        layers.stream().map(Lstm::copy).toList(),
        false);
  }

  /** The least count is scaled, so that the embeddings do not grow with a large corpus. */
  private static Vocabulary grow(
      Vocabulary vocabulary, Long2IntMap counts, NetworkRecipe recipe, double scale) {
    LongArrayList keys = new LongArrayList();
    if (recipe.readsEncoder()) {
      keys.add(WordFeatures.unknown(WordFeatures.VECTOR));
    }
    for (int kind = WordFeatures.FORM; kind <= WordFeatures.XPOS; kind++) {
      keys.add(WordFeatures.unknown(kind));
    }
    for (Long2IntMap.Entry entry : counts.long2IntEntrySet()) {
      if (entry.getIntValue() >= scale * recipe.minCount()) {
        keys.add(entry.getLongKey());
      }
    }
    return vocabulary.plus(keys);
  }

  /** The row to read for a key, or -1 if nothing stands in for a new key of its kind. */
  int row(long key) {
    int row = vocabulary.row(key);
    return row >= 0 ? row : vocabulary.row(WordFeatures.unknown(WordFeatures.kind(key)));
  }

  /** The width of its vectors. */
  public int outputs() {
    return 2 * layers.get(layers.size() - 1).units();
  }

  /** Some sentences with nothing but their words and the encoder's vectors. */
  public static List<Sentence> untagged(List<Sentence> sentences) {
    return sentences.stream()
        .map(each -> Sentence.of(each.column(Column.FORM)).vectors(each.vectors()).build())
        .toList();
  }

  public boolean readsEncoder() {
    return projection != null;
  }

  /** How many words and parts of words it has vectors for. An encoder has one for any word. */
  public int vocabularySize() {
    return readsEncoder() ? Integer.MAX_VALUE : vocabulary.size();
  }

  /**
   * Groups the indices of a batch's sentences of up to so many words into passes, longest first.
   */
  public static List<List<Integer>> runs(List<Sentence> batch, int maxWords) {
    List<Integer> order = new ArrayList<>();
    for (int i = 0; i < batch.size(); i++) {
      if (batch.get(i).size() <= maxWords) {
        order.add(i);
      }
    }
    order.sort(Comparator.comparingInt(i -> -batch.get(i).size()));
    return Steps.split(order, i -> batch.get(i).size(), RUN);
  }

  List<Matrix> matrices() {
    List<Layer> all = new ArrayList<>(layers);
    if (projection != null) {
      all.add(projection.layer());
    }
    return Layer.matrices(all, embeddings);
  }

  public String describe() {
    return "%s%d-layer BiLSTM of %d units, %d embeddings%s"
        .formatted(
            shared ? "shared " : "",
            layers.size() / 2,
            outputs() / 2,
            vocabulary.size(),
            projection == null ? "" : " and the encoder's vectors");
  }

  public void write(SectionWriter out) {
    out.writeBoolean(shared);
    if (shared) {
      out.writeShared(Section.of(VERSION, this::writeWeights));
    } else {
      writeWeights(out);
    }
  }

  private void writeWeights(SectionWriter out) {
    vocabulary.write(out);
    embeddings.write(out);
    out.writeOptional(projection, Projection::write);
    out.writeInt(layers.size() / 2);
    layers.forEach(lstm -> lstm.write(out));
  }

  /** Reads from a section whose version may be too old to have a shared trunk. */
  public static Trunk read(SectionReader in, boolean mayShare) {
    return mayShare && in.readBoolean()
        ? in.readShared(Trunk.class, own -> readWeights(own, true))
        : readWeights(in, false);
  }

  private static Trunk readWeights(SectionReader in, boolean shared) {
    Vocabulary vocabulary = Vocabulary.read(in);
    Matrix embeddings = Matrix.read(in, Matrix.Use.SPARSE, vocabulary.size());
    // Version 1 had no flag for the projection.
    boolean hidesVectors = vocabulary.row(WordFeatures.unknown(WordFeatures.VECTOR)) >= 0;
    boolean projects = (in.version() == 1 && !shared) ? hidesVectors : in.readBoolean();
    Projection projection = projects ? Projection.read(in, embeddings.columns()) : null;
    List<Lstm> layers = new ArrayList<>();
    int inputs = embeddings.columns();
    for (int left = in.readCount(Integer.BYTES); left > 0; left--) {
      Lstm forward = Lstm.read(in, inputs);
      Lstm backward = Lstm.read(in, inputs);
      in.require(forward.units() == backward.units(), "an LSTM's directions differ in size");
      layers.addAll(List.of(forward, backward));
      inputs = 2 * forward.units();
    }
    in.require(
        !layers.isEmpty() && layers.size() <= 2 * MAX_DEPTH, "a BiLSTM has no layer, or too many");
    return new Trunk(vocabulary, embeddings, projection, layers, shared);
  }
}
