package dev.graft.tag;

import dev.graft.eval.Scorer;
import dev.graft.learn.Hashing;
import dev.graft.learn.Lexicon;
import dev.graft.learn.linear.ChainLabeller;
import dev.graft.learn.linear.FeatureBuffer;
import dev.graft.learn.linear.LinearModel;
import dev.graft.learn.linear.Weights;
import dev.graft.math.Lattice;
import dev.graft.neural.Trunk;
import dev.graft.neural.TrunkPass;
import dev.graft.neural.Vectors;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives each word its class, by a structural SVM over a chain. The part of a score that does not
 * depend on the context is worked out once for each form, and rules out most classes. In the
 * encoder profile a {@link ClassNetwork} does the ruling out, and adds its own scores.
 */
final class ClassTagger {
  private static final int WIDTH = 4;
  private static final float BEAM = 2;

  /** Context is not expected to make up for a greater lag than this, or a lower rank. */
  private static final float LAG = 1.8f;

  private static final int SHORTLIST = 16;

  /** The weight of the network's log-probabilities, against 1 for the SVM's scores. */
  private static final float TRUST = 0.6f;

  /** A class that the network finds this much less likely than its favourite is not tried. */
  private static final float LEAST_ODDS = 0.03f;

  /** A form with the classes that it may have, and their scores without context. */
  private record Shortlist(WordProfile profile, int[] labels, float[] scores) {}

  final WordClasses classes;
  final Lexicon lexicon;

  /** What unlabelled text showed; see {@link WordUsage}. */
  final Lexicon usage;

  final LinearModel model;
  final @Nullable ClassNetwork network;
  private final Memo<Shortlist> shortlists = new Memo<>();

  ClassTagger(
      WordClasses classes,
      Lexicon lexicon,
      Lexicon usage,
      LinearModel model,
      @Nullable ClassNetwork network) {
    this.network = network;
    this.classes = classes;
    this.lexicon = lexicon;
    this.usage = usage;
    this.model = model;
  }

  static ClassTagger empty() {
    return new ClassTagger(
        WordClasses.EMPTY, Lexicon.EMPTY, Lexicon.EMPTY, LinearModel.EMPTY, null);
  }

  ClassTagger with(@Nullable ClassNetwork changed) {
    return new ClassTagger(classes, lexicon, usage, model, changed);
  }

  ClassTagger pruned(float threshold) {
    return new ClassTagger(classes, lexicon, usage, model.pruned(threshold), network);
  }

  static ChainLabeller labeller() {
    return ChainLabeller.pruned(WIDTH, BEAM);
  }

  /** A word's tag in one of these columns; blank in any other. */
  static String tag(Sentence sentence, int i, Column column, List<Column> columns) {
    return columns.contains(column) ? sentence.get(column, i + 1) : Sentence.BLANK;
  }

  /** The scratch space of one thread. */
  final class Decoder {
    private final FeatureBuffer features = new FeatureBuffer();
    private final ChainLabeller labeller = labeller();
    private final Lattice ranking = new Lattice();
    private final Weights weights = classes.factors().view(model);
    private final float[] scores = new float[classes.size()];

    /** The words' classes, which agree as far as they can with the tags in {@code given}. */
    List<Classified> decode(List<Sentence> batch, List<Column> given) {
      Classified[] decoded = new Classified[batch.size()];
      if (network == null) {
        return decodeLinear(batch, given);
      }
      TrunkPass pass = new TrunkPass(network.trunk());
      TagHead.Scorer scorer = network.head().new Scorer(classes);
      for (List<Integer> run : Trunk.runs(batch, Integer.MAX_VALUE)) {
        Vectors vectors = pass.forward(Trunk.untagged(run.stream().map(batch::get).toList()));
        scorer.prepare(vectors);
        for (int s = 0; s < run.size(); s++) {
          Sentence sentence = batch.get(run.get(s));
          Shortlist[] lists = new Shortlist[sentence.size()];
          for (int i = 0; i < lists.length; i++) {
            lists[i] =
                shortlist(
                    sentence.form(i + 1),
                    scorer.probabilities(vectors.row(s, i + 1)),
                    matching(sentence, i, given));
          }
          decoded[run.get(s)] = search(sentence, lists);
        }
      }
      return Arrays.asList(decoded);
    }

    /** The classes that the sentences' tags spell. */
    List<Classified> read(List<Sentence> tagged) {
      return decodeLinear(tagged, WordClasses.COLUMNS);
    }

    private List<Classified> decodeLinear(List<Sentence> batch, List<Column> given) {
      Classified[] decoded = new Classified[batch.size()];
      Arrays.setAll(decoded, i -> search(batch.get(i), lookUp(batch.get(i), given)));
      return Arrays.asList(decoded);
    }

    private Classified search(Sentence sentence, Shortlist[] lists) {
      // One loop a method: with several, the JIT compiles all of this again for each of them.
      WordProfile[] profiles = new WordProfile[lists.length];
      Arrays.setAll(profiles, i -> lists[i].profile);
      Window window = new Window(profiles);
      Lattice lattice = labeller.lattice();
      lattice.clear();
      for (int i = 0; i < lists.length; i++) {
        addPosition(lists[i], window, i, lattice);
      }
      return new Classified(sentence, profiles, classes, labeller.search(weights));
    }

    private Shortlist[] lookUp(Sentence sentence, List<Column> given) {
      Shortlist[] lists = new Shortlist[sentence.size()];
      for (int i = 0; i < lists.length; i++) {
        lists[i] = shortlist(sentence.form(i + 1));
        int[] matching = matching(sentence, i, given);
        lists[i] =
            matching == null ? lists[i] : rank(lists[i].profile, usual(lists[i].profile, matching));
      }
      return lists;
    }

    /**
     * Of some classes, a frequent word's own if it has any: the weights never ranked its others.
     */
    private static int[] usual(WordProfile profile, int[] allowed) {
      int[] own = profile.candidates();
      int[] both =
          own == null
              ? allowed
              : Arrays.stream(allowed)
                  .filter(label -> IntArrayList.wrap(own).contains(label))
                  .toArray();
      return both.length > 0 ? both : allowed;
    }

    private int @Nullable [] matching(Sentence sentence, int i, List<Column> given) {
      return given.isEmpty()
          ? null
          : classes.matching(
              tag(sentence, i, Column.UPOS, given), tag(sentence, i, Column.XPOS, given));
    }

    /** The allowed classes that the network finds likely, with both models' scores. */
    private Shortlist shortlist(String form, float[] probabilities, int @Nullable [] allowed) {
      int[] labels = allowed == null ? classes.all() : allowed;
      int best = labels[0];
      for (int label : labels) {
        best = probabilities[label] > probabilities[best] ? label : best;
      }
      IntArrayList likely = new IntArrayList();
      for (int label : labels) {
        if (label == best || probabilities[label] > LEAST_ODDS * probabilities[best]) {
          likely.add(label);
        }
      }
      Shortlist list = rank(shortlist(form).profile, likely.toIntArray());
      for (int k = 0; k < list.labels.length; k++) {
        list.scores[k] +=
            TRUST * (float) Math.log(Float.MIN_NORMAL + probabilities[list.labels[k]]);
      }
      return list;
    }

    private void addPosition(Shortlist list, Window window, int i, Lattice lattice) {
      int[] labels = list.labels;
      if (labels.length == 1) {
        lattice.add(labels[0], 0);
      } else {
        features.clear();
        window.describe(i, features);
        weights.score(features, 0, features.size(), labels, scores);
        for (int k = 0; k < labels.length; k++) {
          scores[labels[k]] += list.scores[k];
        }
        lattice.addBest(scores, labels, labels.length, WIDTH, BEAM);
      }
    }

    private Shortlist shortlist(String form) {
      long key = Hashing.of(form);
      Shortlist list = shortlists.get(key);
      if (list == null) {
        Form word = new Form(form);
        WordProfile profile = WordProfile.of(word, WordUsage.of(word, usage), lexicon, classes);
        list = rank(profile, profile.candidates());
        shortlists.put(key, form, list);
      }
      return list;
    }

    private Shortlist rank(WordProfile profile, int @Nullable [] allowed) {
      if (allowed != null && allowed.length == 1) {
        return new Shortlist(profile, allowed, new float[1]);
      }
      features.clear();
      profile.describe(lexicon, features);
      weights.score(features, 0, features.size(), allowed, scores);
      ranking.clear();
      // The few classes that a frequent word was seen with are all worth trying.
      float lag = allowed == null ? LAG : Float.POSITIVE_INFINITY;
      ranking.addBest(
          scores, allowed, allowed == null ? classes.size() : allowed.length, SHORTLIST, lag);
      Shortlist list = new Shortlist(profile, new int[ranking.end(0)], new float[ranking.end(0)]);
      for (int k = 0; k < list.labels.length; k++) {
        list.labels[k] = ranking.label(k);
        list.scores[k] = ranking.score(k);
      }
      return list;
    }
  }

  Decoder decoder() {
    return new Decoder();
  }

  void write(SectionWriter out) {
    classes.write(out);
    lexicon.write(out);
    usage.write(out);
    model.write(out);
  }

  static ClassTagger read(SectionReader in) {
    WordClasses classes = WordClasses.read(in);
    ClassTagger tagger =
        new ClassTagger(
            classes,
            Lexicon.read(in, classes.size()),
            Lexicon.read(in, WordUsage.LABELS),
            LinearModel.read(in),
            null);
    in.require(
        classes.size() > 0 && tagger.model.labels() == classes.parts(),
        "the tagger's weights do not match its tags");
    return tagger;
  }
}
