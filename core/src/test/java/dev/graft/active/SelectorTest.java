package dev.graft.active;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.Toy;
import dev.graft.ToyModels;
import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.pipeline.Pipeline;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Request;
import dev.graft.text.Column;
import dev.graft.text.Confidence;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SelectorTest {
  private static final List<Sentence> POOL = ToyModels.renamed(Toy.treebank(300, 7, "obj"), "x");

  private static Query query(Budget.Unit unit, int amount, Strategy strategy) {
    return Query.of(new Budget(unit, amount), Task.TREES, strategy);
  }

  private static Selection select(Query query, List<Sentence> pool) {
    return new Selector(ToyModels.PARSER, query, 1).offer(pool).selection();
  }

  private static String file(Selection selection) {
    return Corpus.toString(selection.batch(), Format.CONLLU);
  }

  @ParameterizedTest
  @EnumSource(Strategy.class)
  void keepsToItsBudgetWhateverTheThreadsAndTheGoldTrees(Strategy strategy) {
    Query query = query(Budget.Unit.WORDS, 100, strategy);
    Selection selection = select(query, POOL);
    assertThat(selection.batch().stream().mapToInt(Sentence::size).sum()).isBetween(88, 100);
    assertThat(selection.batch())
        .extracting(s -> s.comment("sent_id"))
        .doesNotContainNull()
        .doesNotHaveDuplicates();
    List<Sentence> bare =
        POOL.stream()
            .map(s -> s.toBuilder().tree(new int[s.size()], s.column(Column.MISC)).build())
            .toList();
    assertThat(file(new Selector(ToyModels.PARSER, query, 3).offer(bare).selection()))
        .isEqualTo(file(selection));
  }

  @Test
  void thePapersStrategiesAgreeWithSortingThePool() {
    List<Sentence> parsed =
        new Pipeline(ToyModels.PARSER, Set.of(StageKind.PARSE), new Request(false, false, true), 1)
            .annotate(POOL);
    Map<Strategy, ToDoubleFunction<Confidence>> measures =
        Map.of(
            Strategy.LIKELIHOOD, Confidence::logLikelihood,
            Strategy.AVERAGE_STEP, Confidence::average,
            Strategy.LOWEST_STEP, Confidence::lowest,
            Strategy.HIGHEST_STEP, Confidence::highest,
            Strategy.MARGIN, Confidence::margin);
    measures.forEach(
        (strategy, measure) ->
            assertThat(
                    select(query(Budget.Unit.SENTENCES, 5, strategy).withFilter(false), POOL)
                        .batch())
                .extracting(Sentence::text)
                .isEqualTo(
                    parsed.stream()
                        .sorted(
                            Comparator.comparingDouble(s -> measure.applyAsDouble(s.confidence())))
                        .limit(5)
                        .map(Sentence::text)
                        .toList()));
  }

  @Test
  void theDefaultDoesNotFillABatchWithOnePattern() {
    Query query = query(Budget.Unit.SENTENCES, 10, Strategy.DEFAULT).withFilter(false);
    List<Sentence> pool = new ArrayList<>(POOL);
    Sentence best = select(query, POOL).batch().get(0);
    pool.addAll(Collections.nCopies(10, best));
    assertThat(select(query, pool).batch().stream().map(Sentence::text).distinct())
        .hasSizeGreaterThan(4);
  }

  @Test
  void aBudgetLargerThanThePoolReturnsAllThatIsLeft() {
    List<Sentence> pool = POOL.subList(0, 20);
    Selection selection =
        new Selector(ToyModels.PARSER, query(Budget.Unit.WORDS, 9999, Strategy.DEFAULT), 1)
            .excluding(pool.subList(0, 3))
            .offer(pool)
            .selection();
    assertThat(selection.exhausted()).isTrue();
    assertThat(selection.dropped()).containsExactly(Map.entry(Dropped.ANNOTATED, 3L));
    assertThat(selection.batch()).hasSize(17);
    assertThat(select(query(Budget.Unit.WORDS, 30, Strategy.DEFAULT), pool).exhausted()).isFalse();
  }

  @Test
  void anIdAloneExcludesNothing() {
    List<Sentence> same =
        POOL.stream().limit(2).map(s -> s.toBuilder().comment("sent_id", "1").build()).toList();
    Selector selector =
        new Selector(ToyModels.PARSER, query(Budget.Unit.SENTENCES, 2, Strategy.RANDOM), 1);
    assertThat(selector.excluding(same.subList(0, 1)).offer(same).selection().batch())
        .extracting(Sentence::text)
        .containsExactly(same.get(1).text());
  }

  @ParameterizedTest
  @EnumSource(names = {"DEFAULT", "LIKELIHOOD"})
  void mergedPartsChooseWhatOneSelectorDoes(Strategy strategy) {
    Query query = query(Budget.Unit.SENTENCES, 6, strategy).withFilter(false);
    Selector driver = new Selector(ToyModels.PARSER, query, 1);
    for (List<Sentence> part : List.of(POOL.subList(0, 120), POOL.subList(120, 300))) {
      driver.merge(new Selector(ToyModels.PARSER, query, 1).offer(part).summary());
    }
    assertThat(file(driver.selection())).isEqualTo(file(select(query, POOL)));
    assertThat(driver.selection().pool()).isEqualTo(300);
  }

  @Test
  void theShortlistIsBounded() {
    Query query = query(Budget.Unit.SENTENCES, 2, Strategy.LIKELIHOOD);
    assertThat(new Selector(ToyModels.PARSER, query, 1).offer(POOL).summary().shortlist())
        .hasSize(16);
  }
}
