package dev.graft.tag;

import dev.graft.learn.Jackknife;
import dev.graft.learn.Lexicon;
import dev.graft.learn.linear.Chain;
import dev.graft.stage.Recipe;
import dev.graft.stage.Training;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Trains or adapts a {@link ClassTagger}. */
final class ClassLearner {
  /** How much a prior's counts for a word weigh against a new domain's. */
  private static final double INERTIA = 4;

  /** A word that was seen this often is hidden half of the time. */
  private static final double HIDDEN = 10;

  /** The share of sentences that are also shown in lower case, as people often type. */
  private static final double LOWER_CASE = 0.12;

  private final WordClasses classes;
  private final Lexicon usage;
  private final Random random;
  private final Map<String, Form> spellings = new HashMap<>();
  private final Chain chain = new Chain();
  private final List<Chain> examples = new ArrayList<>();

  private ClassLearner(WordClasses classes, Lexicon usage, long seed) {
    this.usage = usage;
    this.classes = classes;
    random = new Random(seed);
  }

  /** A prior's classes grown by some data, and the class of each of its words. */
  record Labelled(WordClasses classes, List<int[]> gold) {}

  static Labelled label(ClassTagger prior, List<Sentence> data, List<Column> columns) {
    List<Classified> guessed =
        prior.classes.size() == 0 ? List.of() : prior.decoder().decode(data, columns);
    List<String[]> names =
        IntStream.range(0, data.size())
            .mapToObj(
                s -> names(data.get(s), columns, prior, guessed.isEmpty() ? null : guessed.get(s)))
            .toList();
    WordClasses classes =
        prior.classes.plus(
            names.stream().flatMap(Arrays::stream).filter(name -> !name.isEmpty()).toList());
    List<int[]> gold =
        names.stream().map(each -> Arrays.stream(each).mapToInt(classes::id).toArray()).toList();
    return new Labelled(classes, gold);
  }

  /** Learns from these columns of the data. */
  static ClassTagger learn(ClassTagger prior, List<Sentence> data, List<Column> columns, Svm svm) {
    Labelled labelled = label(prior, data, columns);
    WordClasses classes = labelled.classes;
    List<int[]> gold = labelled.gold;
    ClassLearner learner = new ClassLearner(classes, prior.usage, svm.training().seed());
    Lexicon lexicon =
        Jackknife.run(
            prior.lexicon,
            INERTIA / svm.evidence(),
            data.size(),
            (tally, s) -> learner.observe(data.get(s), gold.get(s), tally),
            (others, s) -> learner.addExamples(data.get(s), gold.get(s), others));
    return new ClassTagger(
        classes,
        lexicon,
        prior.usage,
        svm.fit(
            prior.model,
            classes.parts(),
            learner.examples,
            classes.factors().loss(ClassTagger.labeller()),
            "word classes"),
        network(prior, data, gold, classes, svm.training()));
  }

  /** A network if the prior has one, or if there is no prior and the recipe has one. */
  private static @Nullable ClassNetwork network(
      ClassTagger prior,
      List<Sentence> data,
      List<int[]> gold,
      WordClasses classes,
      Training training) {
    if (prior.network != null && prior.classes.size() == 0) {
      // It has just learnt these classes, beside the other heads of its trunk.
      return prior.network;
    }
    if (prior.network != null) {
      double errorRate = errorRate(prior.decoder().decode(data, List.of()), gold);
      return prior.network.adapt(data, gold, classes, errorRate, training);
    }
    return prior.classes.size() == 0 && training.recipe().has(Recipe.Network.TAGS)
        ? ClassNetwork.train(data, gold, classes, training)
        : null;
  }

  private static double errorRate(List<Classified> guessed, List<int[]> gold) {
    int known = 0;
    int wrong = 0;
    for (int s = 0; s < gold.size(); s++) {
      for (int i = 0; i < gold.get(s).length; i++) {
        if (gold.get(s)[i] != Chain.UNKNOWN) {
          known++;
          wrong += gold.get(s)[i] == guessed.get(s).id(i) ? 0 : 1;
        }
      }
    }
    return wrong / Math.max(1.0, known);
  }

  /**
   * Each word's class, or "" if it is unknown. Where the data has one of the two tags, the prior
   * supplies the other, so that adapting on data without XPOS does not unlearn it.
   */
  private static String[] names(
      Sentence sentence, List<Column> columns, ClassTagger prior, @Nullable Classified guessed) {
    String[] names = new String[sentence.size()];

    for (int i = 0; i < names.length; i++) {
      String upos = ClassTagger.tag(sentence, i, Column.UPOS, columns);
      String xpos = ClassTagger.tag(sentence, i, Column.XPOS, columns);
      boolean hasUpos = !upos.equals(Sentence.BLANK);
      boolean hasXpos = !xpos.equals(Sentence.BLANK);
      if (guessed == null) {
        boolean complete = (hasUpos ? 1 : 0) + (hasXpos ? 1 : 0) == columns.size();
        names[i] = complete ? WordClasses.name(upos, xpos) : "";
      } else if (hasUpos || hasXpos) {
        names[i] =
            WordClasses.name(
                hasUpos ? upos : prior.classes.value(guessed.id(i), Column.UPOS),
                hasXpos ? xpos : prior.classes.value(guessed.id(i), Column.XPOS));
      } else {
        names[i] = "";
      }
    }
    return names;
  }

  private Form word(String form) {
    return spellings.computeIfAbsent(form, Form::new);
  }

  private WordProfile profile(String form, Lexicon lexicon) {
    Form word = word(form);
    return WordProfile.of(word, WordUsage.of(word, usage), lexicon, classes);
  }

  private void observe(Sentence sentence, int[] gold, Lexicon.Tally tally) {
    for (int i = 0; i < gold.length; i++) {
      if (gold[i] != Chain.UNKNOWN) {
        WordProfile.observe(word(sentence.form(i + 1)), gold[i], tally);
      }
    }
  }

  private void addExamples(Sentence sentence, int[] gold, Lexicon lexicon) {
    WordProfile[] profiles = new WordProfile[gold.length];
    Arrays.setAll(profiles, i -> profile(sentence.form(i + 1), lexicon));
    BitSet chosen = new BitSet();
    chosen.set(0, gold.length);
    addExample(profiles, gold, chosen, lexicon);

    // Word dropout (Kiperwasser and Goldberg 2016): many errors are at and beside unknown words,
    // and a treebank has few of those to learn from.
    WordProfile[] hidden = profiles.clone();
    chosen.clear();
    for (int i = 0; i < gold.length; i++) {
      if (hidden[i].count > 0 && random.nextDouble() * (HIDDEN + hidden[i].count) < HIDDEN) {
        hidden[i] = WordProfile.unknown(hidden[i].word, hidden[i].usage, lexicon, classes);
        chosen.set(Math.max(0, i - 1), i + 2);
      }
    }
    addExample(hidden, gold, chosen, lexicon);

    if (random.nextDouble() < LOWER_CASE) {
      chosen.clear();
      for (int i = 0; i < gold.length; i++) {
        Form word = profiles[i].word;
        chosen.set(i, word.capitals > 0);
        profiles[i] = profile(word.form.toLowerCase(Locale.ROOT), lexicon);
      }
      addExample(profiles, gold, chosen, lexicon);
    }
  }

  /** Adds an example in which only the chosen words are in question, and the others given. */
  private void addExample(WordProfile[] profiles, int[] gold, BitSet chosen, Lexicon lexicon) {
    if (chosen.isEmpty()) {
      return;
    }
    Window window = new Window(profiles);
    chain.clear();
    for (int i = 0; i < gold.length; i++) {
      int[] allowed =
          chosen.get(i) || gold[i] == Chain.UNKNOWN
              ? Svm.including(profiles[i].candidates(), gold[i])
              : new int[] {gold[i]};
      if (allowed == null || allowed.length > 1) {
        profiles[i].describe(lexicon, chain.features());
        window.describe(i, chain.features());
      }
      chain.endPosition(allowed, gold[i]);
    }
    examples.add(chain.copy());
  }
}
