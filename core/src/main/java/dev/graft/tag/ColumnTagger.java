package dev.graft.tag;

import dev.graft.learn.Hashing;
import dev.graft.learn.Jackknife;
import dev.graft.learn.Labels;
import dev.graft.learn.Lexicon;
import dev.graft.learn.Lexicon.Entry;
import dev.graft.learn.linear.Chain;
import dev.graft.learn.linear.ChainLabeller;
import dev.graft.learn.linear.Factors;
import dev.graft.learn.linear.FeatureBuffer;
import dev.graft.learn.linear.LinearModel;
import dev.graft.learn.linear.Weights;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Fills a column given the words' classes: FEATS, or a tag set that the classes are not made of. A
 * value scores the sum of its parts, such as {@code Case=Gen} and {@code Number=Plur}.
 */
final class ColumnTagger {
  static final ColumnTagger EMPTY =
      new ColumnTagger(Labels.EMPTY, Lexicon.EMPTY, LinearModel.EMPTY);

  /** A word's value in the training data if it has none. */
  static final String UNKNOWN = "";

  // The lexicon's templates.
  private static final int TAG = 0;
  private static final int WORD = 1;

  /** A word that was seen this often with its tag keeps to the values that it was seen with. */
  private static final int FREQUENT = 12;

  private static final double INERTIA = 0.5;

  private final Labels values;
  private final Lexicon lexicon;
  private final LinearModel model;
  private final int partCount;
  private final Factors factors;

  private ColumnTagger(Labels values, Lexicon lexicon, LinearModel model) {
    this.values = values;
    this.lexicon = lexicon;
    this.model = model;
    List<String[]> split = new ArrayList<>();
    List<String> all = new ArrayList<>();
    for (String value : values.names()) {
      split.add(value.split("\\|"));
      all.addAll(Arrays.asList(split.get(split.size() - 1)));
    }
    Labels names = Labels.EMPTY.plus(all);
    int[][] parts = new int[values.size()][];
    for (int id = 0; id < parts.length; id++) {
      parts[id] = new int[split.get(id).length];
      for (int k = 0; k < parts[id].length; k++) {
        parts[id][k] = names.id(split.get(id)[k]);
      }
    }
    partCount = names.size();
    factors = new Factors(parts);
  }

  Labels values() {
    return values;
  }

  ColumnTagger pruned(float threshold) {
    return new ColumnTagger(values, lexicon, model.pruned(threshold));
  }

  private static ChainLabeller labeller() {
    return ChainLabeller.pruned(3, 2);
  }

  /** The scratch space of one thread. */
  final class Decoder {
    private final Chain chain = new Chain();
    private final ChainLabeller labeller = labeller();
    private final Weights weights = factors.view(model);

    /** The words' values. Those in {@code given} stay, and guide the others. */
    String[] decode(Classified words, String @Nullable [] given) {
      Entry[] entries = entries(words, lexicon);
      chain.clear();
      for (int i = 0; i < entries.length; i++) {
        int id = given == null ? -1 : values.id(given[i]);
        int[] allowed = id >= 0 ? new int[] {id} : candidates(words, i, entries[i], lexicon);
        describe(words, i, entries, allowed, chain.features());
        chain.endPosition(allowed, Chain.UNKNOWN);
      }
      return names(labeller.decode(chain, weights), given);
    }

    private String[] names(int[] path, String @Nullable [] given) {
      String[] result = new String[path.length];
      for (int i = 0; i < path.length; i++) {
        result[i] = given == null || given[i].equals(UNKNOWN) ? values.name(path[i]) : given[i];
      }
      return result;
    }
  }

  Decoder decoder() {
    return new Decoder();
  }

  private static long key(Classified words, int i) {
    return Hashing.mix(words.word(i).folded, words.fine(i));
  }

  private static Entry[] entries(Classified words, Lexicon lexicon) {
    Entry[] entries = new Entry[words.size];
    for (int i = 0; i < entries.length; i++) {
      entries[i] = lexicon.get(WORD, key(words, i));
    }
    return entries;
  }

  private static int @Nullable [] candidates(
      Classified words, int i, Entry entry, Lexicon lexicon) {
    if (entry.total >= FREQUENT) {
      return entry.likely;
    }
    Entry tag = lexicon.get(TAG, words.fine(i));
    boolean usual = entry.total == 0 || (entry.labels.length == 1 && entry.top() == tag.top());
    int[] labels = usual ? tag.likely : tag.labels;
    return labels.length == 0 ? null : labels;
  }

  private static void describe(
      Classified tags, int i, Entry[] entries, int @Nullable [] allowed, FeatureBuffer features) {
    if (allowed != null && allowed.length == 1) {
      return;
    }
    int own = tags.id(i);
    features.add(0, own);
    features.add(1, entries[i].top(), Math.min(entries[i].total, 3));
    features.add(2, entries[i].signature);
    features.add(3, entries[i].total > 0 ? tags.word(i).folded : tags.word(i).shape, own);
    for (int length = 1; length <= (entries[i].total < FREQUENT ? 4 : 0); length++) {
      features.add(3 + length, tags.word(i).suffix(length), own);
    }
    features.add(8, own, tags.word(i - 1).folded);
    features.add(9, own, tags.word(i + 1).folded);
    features.add(10, own, tags.id(i - 1), tags.id(i - 2));
    features.add(11, own, tags.id(i + 1));
    features.add(12, own, i + 1 < entries.length ? entries[i + 1].top() : -2);
    if (entries[i].labels.length == 1 && entries[i].total > 2) {
      return;
    }
    // What a word agrees with, or is governed by, may be a few words away.
    features.add(13, own, tags.word(i - 2).folded);
    features.add(14, own, tags.word(i - 3).folded);
    features.add(15, own, tags.id(i + 1), tags.id(i + 2));
    features.add(16, own, tags.word(i).prefix(2));
    for (int before = Math.max(0, i - 4); before < i; before++) {
      features.add(17, own, entries[before].top(), i - before > 2 ? 1 : 0);
    }
  }

  /** Learns the sentences' values, which may be {@link #UNKNOWN}, with this as the prior. */
  ColumnTagger learn(List<Classified> data, List<String[]> gold, Svm svm, String task) {
    Labels grown =
        values.plus(
            gold.stream().flatMap(Arrays::stream).filter(value -> !value.equals(UNKNOWN)).toList());
    List<Chain> examples = new ArrayList<>();
    Chain chain = new Chain();
    Lexicon all =
        Jackknife.run(
            lexicon,
            INERTIA / svm.evidence(),
            data.size(),
            (tally, s) -> {
              for (int i = 0; i < gold.get(s).length; i++) {
                int label = grown.id(gold.get(s)[i]);
                if (label >= 0) {
                  tally.add(TAG, data.get(s).fine(i), label);
                  tally.add(WORD, key(data.get(s), i), label);
                }
              }
            },
            (others, s) -> {
              Entry[] entries = entries(data.get(s), others);
              chain.clear();
              for (int i = 0; i < entries.length; i++) {
                int label = grown.id(gold.get(s)[i]);
                int[] allowed =
                    Svm.including(candidates(data.get(s), i, entries[i], others), label);
                describe(data.get(s), i, entries, allowed, chain.features());
                chain.endPosition(allowed, label);
              }
              examples.add(chain.copy());
            });
    ColumnTagger untrained = new ColumnTagger(grown, all, model);
    return new ColumnTagger(
        grown,
        all,
        svm.fit(model, untrained.partCount, examples, untrained.factors.loss(labeller()), task));
  }

  void write(SectionWriter out) {
    values.write(out);
    lexicon.write(out);
    model.write(out);
  }

  static ColumnTagger read(SectionReader in) {
    Labels values = Labels.read(in);
    ColumnTagger columnTagger =
        new ColumnTagger(values, Lexicon.read(in, values.size()), LinearModel.read(in));
    in.require(
        values.size() > 0 && columnTagger.model.labels() == columnTagger.partCount,
        "the tagger's weights do not match its values");
    return columnTagger;
  }
}
