package dev.graft.tokenize;

import dev.graft.eval.Counts;
import dev.graft.eval.Evaluation;
import dev.graft.eval.Measure;
import dev.graft.eval.Scorer;
import dev.graft.learn.Jackknife;
import dev.graft.learn.Labels;
import dev.graft.learn.Lexicon;
import dev.graft.learn.Setting;
import dev.graft.learn.linear.Chain;
import dev.graft.learn.linear.ChainLabeller;
import dev.graft.learn.linear.LinearModel;
import dev.graft.learn.linear.Pegasos;
import dev.graft.stage.Learner;
import dev.graft.stage.Training;
import dev.graft.store.SectionReader;
import dev.graft.text.Sentence;
import dev.graft.text.Tokens;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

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
    return List.of(
        Map.entry("words F1", Evaluation.of(List.of(gold), List.of(system)).counts(Measure.WORDS)));
  }

  @Override
  public Tokenizer train(List<Sentence> data, List<Sentence> dev, Training training) {
    LinearModel none = LinearModel.EMPTY;
    return adapt(
        new Tokenizer(none, none, none, new Expansions(Expansions.INITIAL), Lexicon.EMPTY),
        data,
        dev,
        training);
  }

  @Override
  public Tokenizer adapt(
      Tokenizer prior, List<Sentence> data, List<Sentence> dev, Training training) {
    List<GoldText> paragraphs = GoldText.of(data);
    Labels rules = rules(prior.expansions.labels(), paragraphs);
    Expansions expansions = new Expansions(rules);
    List<Chain> tokenExamples = new ArrayList<>();
    List<Chain> sentenceExamples = new ArrayList<>();
    List<Chain> wordExamples = new ArrayList<>();
    Lexicon lexicon =
        Jackknife.run(
            prior.lexicon,
            TokenLexicon.INERTIA,
            paragraphs.size(),
            (tally, p) -> paragraphs.get(p).sentences.forEach(s -> TokenLexicon.observe(s, tally)),
            (others, p) -> {
              GoldText gold = paragraphs.get(p);
              Chooser breaks = Chooser.oracle(gold::tokenLabel, tokenExamples);
              Spans tokens = TokenBreaks.tokens(gold.text.toString(), breaks);
              SentenceBreaks.ends(
                  tokens, others, Chooser.oracle(gold::sentenceLabel, sentenceExamples));
              Chooser words = Chooser.oracle(at -> gold.wordLabel(at, rules), wordExamples);
              for (int i = 0; i < tokens.size(); i++) {
                expansions.choose(tokens, i, words);
              }
            });
    double sentenceFactor = prior.sentenceModel.labels() == 0 ? 1 : ADAPTED_SENTENCE_COST_FACTOR;
    return new Tokenizer(
        fit(prior.tokenModel, 2, tokenExamples, 1, training, "token breaks"),
        fit(prior.sentenceModel, 2, sentenceExamples, sentenceFactor, training, "sentence breaks"),
        fit(prior.wordModel, rules.size(), wordExamples, WORD_COST_FACTOR, training, "words"),
        expansions,
        lexicon);
  }

  /**
   * Adds the rules that the data needs. One is for any stem if it occurs with several, and with a
   * fair share of the tokens that it fits: "its" for "it 's" says little about plurals.
   */
  private static Labels rules(Labels known, List<GoldText> paragraphs) {
    List<Expansion> seen =
        paragraphs.stream().flatMap(gold -> gold.expansions.values().stream()).distinct().toList();
    Map<Expansion, Set<String>> stems = new HashMap<>();
    for (Expansion rule : seen) {
      stems.computeIfAbsent(rule.generalised(), key -> new HashSet<>()).add(rule.token());
    }
    Set<String> types = new HashSet<>();
    for (GoldText gold : paragraphs) {
      for (Sentence sentence : gold.sentences) {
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
    double cost = costFactor * training.settings().get(COST);
    int epochs = training.settings().getInt(EPOCHS);
    return new Pegasos(
            1 / (cost * examples.size()), epochs, BATCH, SMALLEST_WEIGHT, training.seed())
        .train(
            prior,
            labels,
            examples,
            ChainLabeller.independent(),
            training.progress(),
            "tokenize: " + task);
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
