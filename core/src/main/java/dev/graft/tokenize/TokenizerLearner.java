package dev.graft.tokenize;

import dev.graft.eval.Counts;
import dev.graft.eval.Evaluation;
import dev.graft.eval.Measure;
import dev.graft.eval.Scorer;
import dev.graft.learn.Dictionary;
import dev.graft.learn.Jackknife;
import dev.graft.learn.Labels;
import dev.graft.learn.Lexicon;
import dev.graft.learn.Setting;
import dev.graft.learn.linear.Chain;
import dev.graft.learn.linear.ChainLabeller;
import dev.graft.learn.linear.LinearModel;
import dev.graft.learn.linear.Loss;
import dev.graft.learn.linear.Pegasos;
import dev.graft.stage.Learner;
import dev.graft.stage.Training;
import dev.graft.store.SectionReader;
import dev.graft.text.NormalForm;
import dev.graft.text.Sentence;
import dev.graft.text.Tokens;
import dev.graft.text.Untokenized;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Trains and adapts a {@link Tokenizer}. */
public final class TokenizerLearner implements Learner<Tokenizer> {
  static final Setting COST =
      new Setting("tokenize.cost", 0.1, 1e-4, 100, "the SVM's C: higher fits the data closer");
  static final Setting EPOCHS = new Setting("tokenize.epochs", 20, 1, 1000, "passes over the data");

  private static final double PRODUCTIVE_SHARE = 0.02;
  private static final int BATCH = 8;
  private static final float SMALLEST_WEIGHT = 0.01f;

  /** A token's words are nearly a matter of fact, so one example has to be enough. */
  private static final double WORD_COST_FACTOR = 5;

  /** A sentence has few gaps that could end it, so corrections give few examples of them. */
  private static final double ADAPTED_SENTENCE_COST_FACTOR = 3;

  /** The share of a break's features that each pass leaves out, if there are examples to spare. */
  private static final double DROPOUT = 0.3;

  private static final int FEWEST_FOR_DROPOUT = 20_000;

  /** Every word is an example of its case, so a few passes and a firm prior serve. */
  private static final int CASE_EPOCHS = 6;

  private static final double CASE_COST_FACTOR = 0.3;

  /** Any sentence shows where tokens and sentences end, even if its spaces have to be guessed. */
  @Override
  public boolean hasLabels(Sentence sentence) {
    return sentence.size() > 0;
  }

  /** A tokenizer reads only the text. */
  @Override
  public Sentence blank(Sentence gold) {
    return gold;
  }

  @Override
  public List<Map.Entry<String, Counts>> score(Sentence gold, Sentence system, Scorer scorer) {
    return Untokenized.is(gold)
        ? List.of()
        : List.of(
            Map.entry(
                "words F1", Evaluation.of(List.of(gold), List.of(system)).counts(Measure.WORDS)));
  }

  @Override
  public Tokenizer train(List<Sentence> data, List<Sentence> dev, Training training) {
    return adapt(Tokenizer.untrained(Dictionary.EMPTY, List.of()), data, dev, training);
  }

  @Override
  public Tokenizer adapt(
      Tokenizer prior, List<Sentence> data, List<Sentence> dev, Training training) {
    return learn(prior, data, List.of(), false, training);
  }

  /**
   * Fits the models in the order in which they run, since each reads what the last one found.
   *
   * @param prose sentences without tokens, for a second model of breaks that serves formal prose
   * @param keepsRules whether the built-in rules hold whatever the data shows, as they should in a
   *     general model that learns from corpora of several conventions
   */
  public static Tokenizer learn(
      Tokenizer prior,
      List<Sentence> data,
      List<Sentence> prose,
      boolean keepsRules,
      Training training) {
    List<GoldText> paragraphs = GoldText.of(data);
    int general = paragraphs.size();
    paragraphs.addAll(GoldText.of(prose));
    Labels rules = rules(prior.expansions.labels(), paragraphs);
    Expansions expansions = new Expansions(rules);
    List<WordKnowledge> unseen = new ArrayList<>();
    Lexicon lexicon =
        Jackknife.run(
            prior.vocabulary.lexicon(),
            TokenLexicon.INERTIA,
            paragraphs.size(),
            (tally, p) -> {
              if (prior.caseModel != null) {
                TokenLexicon.observe(paragraphs.get(p), tally);
              } else if (paragraphs.get(p).hasTokens) {
                paragraphs.get(p).sentences.forEach(s -> TokenLexicon.observe(s, tally));
              }
            },
            (others, p) -> unseen.add(prior.vocabulary.with(others)));
    WordKnowledge vocabulary = prior.vocabulary.with(lexicon);
    LinearModel caseModel =
        prior.caseModel == null
            ? null
            : fitCases(prior.caseModel, paragraphs.subList(0, general), unseen, training);
    Tokenizer cased =
        new Tokenizer(
            prior.tokenModel,
            prior.sentenceModel,
            null,
            prior.wordModel,
            expansions,
            vocabulary,
            caseModel);
    Lessons lessons = new Lessons(cased, rules, keepsRules);
    IntStream.range(0, paragraphs.size())
        .filter(p -> paragraphs.get(p).hasTokens)
        .forEach(p -> lessons.addTokenized(paragraphs.get(p), unseen.get(p)));
    LinearModel tokenModel = fit(prior.tokenModel, 2, lessons.tokens, 1, training, "token breaks");
    IntConsumer addBoundaries =
        p -> lessons.addBoundaries(paragraphs.get(p), unseen.get(p), tokenModel);
    IntStream.range(0, general).filter(p -> !paragraphs.get(p).hasTokens).forEach(addBoundaries);
    LinearModel sentenceModel =
        fitBreaks(prior.sentenceModel, lessons.sentences, training, "sentence breaks");
    IntStream.range(general, paragraphs.size()).forEach(addBoundaries);
    LinearModel proseModel =
        prior.proseModel == null && prose.isEmpty()
            ? null
            : fitBreaks(
                Objects.requireNonNullElse(prior.proseModel, prior.sentenceModel),
                lessons.sentences,
                training,
                "breaks in prose");
    return new Tokenizer(
        tokenModel,
        sentenceModel,
        proseModel,
        fit(prior.wordModel, rules.size(), lessons.words, WORD_COST_FACTOR, training, "words"),
        expansions,
        vocabulary,
        caseModel);
  }

  /**
   * From nothing, dropout keeps a few rare features from deciding alone. Corrections must be fitted
   * whole.
   */
  private static LinearModel fitBreaks(
      LinearModel prior, List<Chain> examples, Training training, String task) {
    if (prior.labels() > 0) {
      return fit(prior, 2, examples, ADAPTED_SENTENCE_COST_FACTOR, training, task);
    }
    Loss<Chain> whole = ChainLabeller.independent();
    double dropout = examples.size() < FEWEST_FOR_DROPOUT ? 0 : DROPOUT;
    SplittableRandom random = new SplittableRandom(training.seed());
    Loss<Chain> thinned =
        (example, weights, update) ->
            whole.evaluate(example.thinned(dropout, random), weights, update);
    return pegasos(examples, 1 / (1 - dropout), training)
        .train(prior, 2, examples, thinned, training.progress(), "tokenize: " + task);
  }

  private static LinearModel fitCases(
      LinearModel prior, List<GoldText> paragraphs, List<WordKnowledge> unseen, Training training) {
    List<Chain> examples = new ArrayList<>();
    for (int p = 0; p < paragraphs.size(); p++) {
      for (Sentence sentence : paragraphs.get(p).sentences) {
        String text = NormalForm.signs(NormalForm.letters(sentence.text()));
        if (!Truecaser.isShouted(text)) {
          Truecaser.teach(text, unseen.get(p), examples);
        }
      }
    }
    Training brief = training.with(training.settings().with(EPOCHS, CASE_EPOCHS));
    return fit(prior, Truecaser.LABELS, examples, CASE_COST_FACTOR, brief, "capitals");
  }

  /**
   * Adds the rules that the data needs. One is for any stem if it occurs with several, and with a
   * fair share of the tokens that it fits: "its" for "it 's" says little about plurals.
   */
  private static Labels rules(Labels known, List<GoldText> paragraphs) {
    Map<Expansion, Long> counts =
        paragraphs.stream()
            .flatMap(gold -> gold.expansions.values().stream())
            .collect(
                Collectors.groupingBy(rule -> rule, LinkedHashMap::new, Collectors.counting()));
    // One slip, such as "iv" for "I've", is no rule.
    paragraphs.forEach(gold -> gold.typos.forEach(rule -> counts.remove(rule, 1L)));
    Set<Expansion> seen = counts.keySet();
    Map<Expansion, Set<String>> stems = new HashMap<>();
    for (Expansion rule : seen) {
      stems.computeIfAbsent(rule.generalised(), key -> new HashSet<>()).add(rule.token());
    }
    Set<String> types = new HashSet<>();
    for (GoldText gold : paragraphs) {
      for (Sentence sentence : gold.hasTokens ? gold.sentences : List.<Sentence>of()) {
        Tokens.of(sentence).forEach(token -> types.add(Spans.fold(token.form())));
      }
    }
    stems
        .entrySet()
        .removeIf(
            entry ->
                known.id(entry.getKey().name()) < 0
                    && !isProductive(entry.getKey(), entry.getValue().size(), types));
    return known.plus(
        seen.stream()
            .map(rule -> (stems.containsKey(rule.generalised()) ? rule.generalised() : rule).name())
            .toList());
  }

  private static boolean isProductive(Expansion rule, int stems, Set<String> types) {
    String prefix = rule.prefix();
    String suffix = rule.suffix();
    return stems > 1
        && stems
            >= PRODUCTIVE_SHARE
                * types.stream().filter(t -> t.startsWith(prefix) && t.endsWith(suffix)).count();
  }

  private static LinearModel fit(
      LinearModel prior,
      int labels,
      List<Chain> examples,
      double costFactor,
      Training training,
      String task) {
    return pegasos(examples, costFactor, training)
        .train(
            prior,
            labels,
            examples,
            ChainLabeller.independent(),
            training.progress(),
            "tokenize: " + task);
  }

  private static Pegasos pegasos(List<Chain> examples, double costFactor, Training training) {
    double cost = costFactor * training.settings().get(COST);
    int epochs = training.settings().getInt(EPOCHS);
    return new Pegasos(
        1 / (cost * examples.size()), epochs, BATCH, SMALLEST_WEIGHT, training.seed());
  }

  @Override
  public Tokenizer read(SectionReader in) {
    return Tokenizer.read(in);
  }

  @Override
  public List<Setting> settings() {
    return List.of(COST, EPOCHS);
  }
}
