package dev.graft.parse.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.Toy;
import dev.graft.learn.Settings;
import dev.graft.parse.Parser;
import dev.graft.stage.Training;
import dev.graft.text.Column;
import dev.graft.text.Confidence;
import dev.graft.text.Sentence;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;

class StepSizeTest {
  private static final List<Sentence> GOLD = Toy.treebank(200, 1, "obj");

  /** The gold sentences with some arcs relabelled, and a probability for each word's arc. */
  private static List<Sentence> parsed(
      BiFunction<Sentence, Integer, String> relation, float probability) {
    return GOLD.stream()
        .map(
            gold -> {
              String[] relations = new String[gold.size()];
              Arrays.setAll(relations, i -> relation.apply(gold, i + 1));
              float[] arcs = new float[gold.size()];
              Arrays.fill(arcs, probability);
              return gold.toBuilder()
                  .tree(gold.heads(), relations)
                  .confidence(new Confidence(0, 0, 0, 0, 0, arcs))
                  .build();
            })
        .toList();
  }

  @Test
  void manyErrorsThatTheParserExpectedAreNoSignOfAFarDomain() {
    Random random = new Random(1);
    List<Sentence> hard =
        parsed(
            (gold, id) ->
                random.nextDouble() < 0.35 ? "r" + random.nextInt(20) : gold.get(Column.DEPREL, id),
            0.65f);
    assertThat(step(hard, parsed((gold, id) -> gold.get(Column.DEPREL, id), 0.65f)))
        .isLessThan(0.5);
  }

  @Test
  void aParserThatKnowsManyWordsTakesAShorterStepInANearDomain() {
    List<Sentence> right = parsed((gold, id) -> gold.get(Column.DEPREL, id), 0.95f);
    List<Sentence> many = Collections.nCopies(10, GOLD).stream().flatMap(List::stream).toList();
    List<Sentence> same = Collections.nCopies(10, right).stream().flatMap(List::stream).toList();
    assertThat(StepSize.of(many, same, Integer.MAX_VALUE))
        .isPositive()
        .isLessThan(StepSize.of(many, same, 5000));
  }

  private static double step(List<Sentence> gold, List<Sentence> parsed) {
    return StepSize.of(gold, parsed, 0);
  }

  @Test
  void norAreErrorsOfNoPatternThatItWasSureOf() {
    Random random = new Random(1);
    List<Sentence> noisy =
        parsed(
            (gold, id) ->
                random.nextDouble() < 0.3 ? "r" + random.nextInt(20) : gold.get(Column.DEPREL, id),
            1);
    assertThat(step(noisy, parsed((gold, id) -> gold.get(Column.DEPREL, id), 0.95f)))
        .isLessThan(0.5);
  }

  @Test
  void fewerErrorsOfOneKindThatItWasSureOfAre() {
    List<Sentence> other =
        parsed((gold, id) -> gold.get(Column.DEPREL, id).replace("obj", "theme"), 0.95f);
    assertThat(step(GOLD, other)).isEqualTo(1);
    assertThat(step(GOLD.subList(0, 30), other.subList(0, 30))).isBetween(0.4, 0.99);
    assertThat(step(GOLD.subList(0, 2), other.subList(0, 2))).isLessThan(0.25);
  }

  @Test
  void inASelectionRecurrenceIsEnough() {
    List<Sentence> other =
        parsed((gold, id) -> gold.get(Column.DEPREL, id).replace("obj", "theme"), 0.7f);
    assertThat(step(GOLD, other)).isEqualTo(1);
  }

  @Test
  void aFewOddSentencesEarnNoWholeStep() {
    List<Sentence> other =
        parsed((gold, id) -> id % 3 == 0 ? gold.get(Column.DEPREL, id) : "r" + id, 0.95f);
    assertThat(step(GOLD.subList(0, 2), other.subList(0, 2))).isLessThan(0.5);
  }

  @Test
  void anotherSchemesRelationsDo() {
    ParserLearner learner = new ParserLearner();
    Training quick = Training.DEFAULT.with(Settings.DEFAULT.with(Parser.SETTINGS.epochs(), 1));
    Parser prior = learner.train(GOLD, List.of(), quick);
    List<Sentence> other = parsed((gold, id) -> "x" + gold.get(Column.DEPREL, id), 1).subList(0, 2);
    assertThat(learner.tuned(prior, other, quick).settings().get(Parser.SETTINGS.step()))
        .isEqualTo(1);
    assertThat(
            learner.tuned(prior, GOLD.subList(0, 2), quick).settings().get(Parser.SETTINGS.step()))
        .isLessThan(0.5);
  }

  @Test
  void aConventionForPunctuationAloneIsNot() {
    List<Sentence> other =
        parsed((gold, id) -> gold.get(Column.DEPREL, id).replace("det", "mark"), 0.95f);
    assertThat(step(GOLD, other)).isEqualTo(1);
    assertThat(step(commasForArticles(GOLD), commasForArticles(other))).isLessThan(0.5);
  }

  private static List<Sentence> commasForArticles(List<Sentence> sentences) {
    return sentences.stream()
        .map(
            each -> {
              String[] forms = each.column(Column.FORM);
              Arrays.setAll(forms, i -> forms[i].matches("the|a") ? "," : forms[i]);
              return each.toBuilder()
                  .column(Column.FORM, forms)
                  .confidence(each.confidence())
                  .build();
            })
        .toList();
  }
}
