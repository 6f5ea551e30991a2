package dev.graft.active;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graft.ToyModels;
import dev.graft.format.Format;
import dev.graft.job.Adapting;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Pipeline;
import dev.graft.pipeline.StageKind;
import dev.graft.pipeline.Unchecked;
import dev.graft.srl.ToyCorpus;
import dev.graft.stage.Dataset;
import dev.graft.stage.Method;
import dev.graft.stage.Request;
import dev.graft.text.Column;
import dev.graft.text.Misc;
import dev.graft.text.Proposition;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What is learnt from a batch that comes back untouched, half done or finished. */
class UncheckedBatchTest {
  private static final List<Sentence> POOL =
      ToyModels.renamed(ToyCorpus.generate(12, ToyCorpus.VERBS, "02", "ARG1", "ARG2"), "x").stream()
          .map(sentence -> Sentence.of(sentence.column(Column.FORM)).build())
          .toList();

  private static Selection select(Task task, boolean partial) {
    Query query = Query.of(new Budget(Budget.Unit.SENTENCES, 6), task, Strategy.DEFAULT);
    return new Selector(ToyModels.PIPELINE, query.withPartial(partial), 1).offer(POOL).selection();
  }

  private static Model adapt(List<Sentence> batch) {
    Dataset data = new Dataset(batch, List.of(), List.of());
    return new Adapting(ToyModels.PIPELINE, Method.GATED, data, Set.of(), ToyModels.QUICK).run();
  }

  private static List<StageKind> adaptedStages(List<Sentence> batch) {
    Model model = adapt(batch);
    return model.stages().stream()
        .filter(kind -> !model.stage(kind).equals(ToyModels.PIPELINE.stage(kind)))
        .toList();
  }

  private static Sentence withArc(Sentence sentence) {
    int[] heads = sentence.heads();
    String[] relations = sentence.column(Column.DEPREL);
    heads[3] = 3;
    relations[3] = "nmod";
    return sentence.toBuilder().tree(heads, relations).build();
  }

  @ParameterizedTest
  @EnumSource(names = {"CONLLU", "CONLLU_STRICT", "JSONL"})
  void anUntouchedBatchTeachesNothing(Format format) {
    for (boolean partial : new boolean[] {false, true}) {
      List<Sentence> batch = ToyModels.saved(select(Task.BOTH, partial).batch(), format);
      assertThatThrownBy(() -> adapt(batch)).hasMessageContaining("# unchecked");
    }
  }

  @Test
  void aCorrectedTreeVouchesForNothingElse() {
    List<Sentence> batch =
        new ArrayList<>(ToyModels.saved(select(Task.BOTH, false).batch(), Format.CONLLU));
    batch.set(0, withArc(batch.get(0)));
    assertThat(StageKind.PARSE.labelled(batch)).containsExactly(batch.get(0));
    assertThat(adaptedStages(batch)).containsExactly(StageKind.PARSE);
    batch.set(1, Unchecked.accept(batch.get(1)));
    assertThat(adaptedStages(batch)).containsExactly(StageKind.values());
  }

  @Test
  void aPartialBatchHasItsGuessesOnlyInMisc() {
    Selection selection = select(Task.TREES, true);
    for (int i = 0; i < selection.batch().size(); i++) {
      Sentence sheet = selection.batch().get(i);
      Choice choice = selection.choices().get(i);
      assertThat(sheet.heads()).containsOnly(Sentence.NO_HEAD);
      assertThat(sheet.has(Column.DEPREL) || sheet.has(Column.UPOS)).isFalse();
      assertThat(choice.questions())
          .isNotEmpty()
          .allMatch(
              q ->
                  q.answer(choice.predicted())
                      .equals(Misc.get(sheet.get(Column.MISC, q.word()), "AskArc")));
    }
  }

  @Test
  void completingAHalfAnsweredBatchDoesNotMakeItCorrections() {
    List<Sentence> answered = List.of(withArc(select(Task.TREES, true).batch().get(0)));
    assertThat(adaptedStages(answered)).containsExactly(StageKind.PARSE);
    List<Sentence> completed =
        new Pipeline(
                ToyModels.PIPELINE, ToyModels.PIPELINE.stages(), new Request(true, false, false), 1)
            .annotate(answered);
    assertThat(completed.get(0).head(4)).isEqualTo(3);
    assertThatThrownBy(() -> adapt(completed)).hasMessageContaining("# unchecked");
  }

  @Test
  void anAnsweredRoleIsLearntWithoutATree() {
    Sentence sheet = select(Task.ROLES, true).batch().get(0);
    Proposition open = sheet.propositions().get(0);
    assertThat(open.arguments()).extracting(Proposition.Argument::role).isSubsetOf("?", "V");
    List<Proposition.Argument> cells = new ArrayList<>(open.arguments());
    cells.set(0, new Proposition.Argument(1, "ARG2"));
    Sentence answered =
        sheet.toBuilder()
            .propositions(List.of(new Proposition(open.predicate(), "chase.02", cells)))
            .build();
    assertThat(adaptedStages(ToyModels.saved(List.of(answered), Format.CONLLU)))
        .containsExactly(StageKind.SRL);
  }
}
