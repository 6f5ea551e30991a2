package dev.graft.tag;

import dev.graft.learn.linear.Chain;
import dev.graft.learn.linear.ChainLabeller;
import dev.graft.learn.linear.LinearModel;
import dev.graft.learn.linear.Weights;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.List;

/** Gives each word its class, by a structural SVM over a chain. */
record ClassTagger(WordClasses classes, Lexicon lexicon, LinearModel model) {
  static final ClassTagger EMPTY =
      new ClassTagger(WordClasses.EMPTY, Lexicon.EMPTY, LinearModel.EMPTY);

  private static final double INERTIA = 4;

  private static ChainLabeller labeller() {
    return ChainLabeller.pruned(4, 2);
  }

  /** The scratch space of one thread. */
  final class Decoder {
    private final Chain chain = new Chain();
    private final ChainLabeller labeller = labeller();
    private final Weights weights = classes.factors().view(model);

    /** The words' classes, which agree as far as they can with the tags in {@code given}. */
    int[] decode(Words words, List<Column> given) {
      ClassFeatures features = new ClassFeatures(words, lexicon, classes);
      chain.clear();
      for (int i = 0; i < words.size; i++) {
        int[] allowed =
            given.isEmpty()
                ? null
                : classes.matching(
                    tag(words, i, Column.UPOS, given), tag(words, i, Column.XPOS, given));
        allowed = allowed == null ? features.candidates(i) : allowed;
        if (allowed == null || allowed.length > 1) {
          features.describe(i, chain.features());
        }
        chain.endPosition(allowed == null || allowed.length == 0 ? null : allowed, Chain.UNKNOWN);
      }
      return labeller.decode(chain, weights);
    }
  }

  Decoder decoder() {
    return new Decoder();
  }

  /** A word's tag in one of these columns; blank in any other. */
  private static String tag(Words words, int i, Column column, List<Column> columns) {
    return columns.contains(column) ? words.sentence.get(column, i + 1) : Sentence.BLANK;
  }

  /** Learns from these columns of the data, with this tagger as the prior. */
  ClassTagger learn(List<Words> data, List<Column> columns, Svm svm) {
    List<String[]> names = new ArrayList<>();
    List<String> seen = new ArrayList<>();
    Decoder decoder = decoder();
    for (Words words : data) {
      names.add(goldNames(words, columns, decoder));
      for (String name : names.get(names.size() - 1)) {
        if (!name.isEmpty()) {
          seen.add(name);
        }
      }
    }
    WordClasses grown = classes.plus(seen);
    List<Chain> examples = new ArrayList<>();
    Chain chain = new Chain();
    Lexicon all =
        Jackknife.run(
            lexicon,
            INERTIA,
            data.size(),
            (tally, s) -> {
              for (int i = 0; i < names.get(s).length; i++) {
                if (!names.get(s)[i].isEmpty()) {
                  ClassFeatures.observe(data.get(s), i, grown.id(names.get(s)[i]), tally);
                }
              }
            },
            (others, s) -> {
              ClassFeatures features = new ClassFeatures(data.get(s), others, grown);
              chain.clear();
              for (int i = 0; i < names.get(s).length; i++) {
                int gold = grown.id(names.get(s)[i]);
                int[] allowed = features.candidates(i);
                if (allowed == null || allowed.length > 1) {
                  features.describe(i, chain.features());
                }
                chain.endPosition(Svm.including(allowed, gold), gold);
              }
              examples.add(chain.copy());
            });
    return new ClassTagger(
        grown,
        all,
        svm.fit(model, grown.parts(), examples, grown.factors().loss(labeller()), "classes"));
  }

  /**
   * Each word's class, or "" if it is unknown. Where the data has one of the two tags, the prior
   * supplies the other, so that adapting on data without XPOS does not unlearn it.
   */
  private String[] goldNames(Words words, List<Column> columns, Decoder decoder) {
    String[] names = new String[words.size];
    int[] guessed = classes.size() == 0 ? null : decoder.decode(words, columns);
    for (int i = 0; i < words.size; i++) {
      String upos = tag(words, i, Column.UPOS, columns);
      String xpos = tag(words, i, Column.XPOS, columns);
      int known = (upos.equals(Sentence.BLANK) ? 0 : 1) + (xpos.equals(Sentence.BLANK) ? 0 : 1);
      if (guessed == null) {
        names[i] = known == columns.size() ? WordClasses.name(upos, xpos) : "";
      } else if (known == 0) {
        names[i] = "";
      } else {
        names[i] =
            WordClasses.name(
                upos.equals(Sentence.BLANK) ? classes.value(guessed[i], Column.UPOS) : upos,
                xpos.equals(Sentence.BLANK) ? classes.value(guessed[i], Column.XPOS) : xpos);
      }
    }
    return names;
  }

  void write(SectionWriter out) {
    classes.write(out);
    lexicon.write(out);
    model.write(out);
  }

  static ClassTagger read(SectionReader in) {
    WordClasses classes = WordClasses.read(in);
    ClassTagger tagger =
        new ClassTagger(classes, Lexicon.read(in, classes.size()), LinearModel.read(in));
    in.require(
        classes.size() > 0 && tagger.model.labels() == classes.parts(),
        "the tagger's weights do not match its tags");
    return tagger;
  }
}
