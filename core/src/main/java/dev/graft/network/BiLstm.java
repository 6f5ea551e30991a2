package dev.graft.network;

import dev.graft.learn.neural.Lstm;
import dev.graft.learn.neural.Parameter;
import dev.graft.learn.neural.Vocabulary;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.Sentence;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Gives each word a vector in its context: a bidirectional LSTM over the summed embeddings of
 * {@link WordFeatures}, to which the encoder profile adds a {@link Projection}.
 *
 * @param layers the forward and the backward LSTM of each layer in turn
 */
public record BiLstm(
    Vocabulary vocabulary,
    Parameter embeddings,
    @Nullable Projection projection,
    List<Lstm> layers) {
  private static final int MAX_DEPTH = 8;

  /** A word seen once is left unknown: it would be learnt by heart. */
  private static final int MIN_COUNT = 2;

  /** An encoder knows all but the common words better than a treebank does. */
  private static final int MIN_COUNT_WITH_ENCODER = 16;

  /** It reads an encoder's vectors if the data has them. */
  public static BiLstm random(
      List<Sentence> data,
      Long2IntMap counts,
      int width,
      int units,
      int depth,
      SplittableRandom random) {
    boolean encoded = !data.isEmpty() && data.get(0).vectors() != null;
    Vocabulary vocabulary = grow(Vocabulary.EMPTY, counts, encoded);
    List<Lstm> layers = new ArrayList<>();
    for (int i = 0; i < 2 * depth; i++) {
      layers.add(Lstm.random(i < 2 ? width : 2 * units, units, random));
    }
    return new BiLstm(
        vocabulary,
        Parameter.random(Parameter.Use.SPARSE, vocabulary.size(), width, 0.1, random),
        encoded ? Projection.random(data, width, random) : null,
        layers);
  }

  /** How often each key occurs in the data. */
  public static Long2IntMap count(List<Sentence> data) {
    Long2IntOpenHashMap counts = new Long2IntOpenHashMap();
    LongArrayList keys = new LongArrayList();
    for (Sentence sentence : data) {
      for (int id = 1; id <= sentence.size(); id++) {
        WordFeatures.extract(sentence, id, keys);
        for (int i = 0; i < keys.size(); i++) {
          counts.addTo(keys.getLong(i), 1);
        }
      }
    }
    return counts;
  }

  /** A copy with rows for new keys. Each starts as the unknown value that it was read as so far. */
  public BiLstm plus(Long2IntMap counts) {
    Vocabulary grown = grow(vocabulary, counts, projection != null);
    Parameter table = embeddings.grown(grown.size(), row -> row(grown.key(row)));
    return new BiLstm(
        grown,
        table,
        projection == null ? null : projection.copy(),
        layers.stream().map(Lstm::copy).toList());
  }

  private static Vocabulary grow(Vocabulary vocabulary, Long2IntMap counts, boolean encoded) {
    LongArrayList keys = new LongArrayList();
    if (encoded) {
      keys.add(WordFeatures.unknown(WordFeatures.VECTOR));
    }
    for (int kind = WordFeatures.FORM; kind <= WordFeatures.XPOS; kind++) {
      keys.add(WordFeatures.unknown(kind));
    }
    for (Long2IntMap.Entry entry : counts.long2IntEntrySet()) {
      if (entry.getIntValue() >= (encoded ? MIN_COUNT_WITH_ENCODER : MIN_COUNT)) {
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

  public int outputs() {
    return 2 * layers.get(layers.size() - 1).units();
  }

  public List<Parameter> parameters() {
    List<Parameter> all = new ArrayList<>(List.of(embeddings));
    if (projection != null) {
      all.addAll(projection.layer().parameters());
    }
    layers.forEach(lstm -> all.addAll(lstm.parameters()));
    return all;
  }

  public String describe() {
    return layers.size() / 2
        + "-layer BiLSTM of "
        + outputs() / 2
        + " units, "
        + vocabulary.size()
        + " embeddings"
        + (projection == null ? "" : " and the encoder's vectors");
  }

  public void write(SectionWriter out) {
    vocabulary.write(out);
    embeddings.write(out);
    if (projection != null) {
      projection.write(out);
    }
    out.writeInt(layers.size() / 2);
    layers.forEach(lstm -> lstm.write(out));
  }

  public static BiLstm read(SectionReader in) {
    Vocabulary vocabulary = Vocabulary.read(in);
    Parameter embeddings = Parameter.read(in, Parameter.Use.SPARSE, vocabulary.size());
    boolean encoded = vocabulary.row(WordFeatures.unknown(WordFeatures.VECTOR)) >= 0;
    Projection projection = encoded ? Projection.read(in, embeddings.columns()) : null;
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
    return new BiLstm(vocabulary, embeddings, projection, layers);
  }
}
