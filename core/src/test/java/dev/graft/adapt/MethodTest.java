package dev.graft.adapt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graft.error.UsageException;
import dev.graft.eval.SemanticScores;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.PipelineTrainer.Data;
import dev.graft.pipeline.StageKind;
import dev.graft.srl.SrlLearner;
import dev.graft.srl.ToyCorpus;
import dev.graft.stage.Annotator;
import dev.graft.stage.Request;
import dev.graft.stage.Stage;
import dev.graft.stage.Training;
import dev.graft.text.Sentence;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MethodTest {
  private static final List<Sentence> SOURCE = ToyCorpus.source(200);
  private static final Stage PRIOR = new SrlLearner().train(SOURCE, List.of(), Training.DEFAULT);

  /** A new sense of one verb, with a role that the source lacks. */
  private static final List<Sentence> TARGET =
      ToyCorpus.generate(300, List.of("chase"), "02", "ARG0", "ARG4");

  @ParameterizedTest
  @CsvSource({
    "source-only, 50",
    "target-only, 100",
    "source-plus-target, 100",
    "pred, 100",
    "lin-int, 100",
    "feature-augmentation, 100",
    "prior, 100"
  })
  void learnsTheTargetAndSurvivesSaving(String name, double f1) throws IOException {
    Stage adapted =
        fit(
            Method.named(name),
            new Data(TARGET, name.equals("prior") ? List.of() : SOURCE, List.of()));
    byte[] file = Model.EMPTY.with(StageKind.SRL, adapted).toBytes();
    Stage loaded = Model.read("test", new ByteArrayInputStream(file)).stage(StageKind.SRL);
    assertThat(f1(loaded, TARGET)).isEqualTo(f1);
  }

  @Test
  void retrainingOnTheSourceKeepsItsVerbsAndTargetOnlyDoesNot() {
    Data data = new Data(TARGET, SOURCE, List.of());
    List<Sentence> watch = ToyCorpus.generate(20, List.of("watch"), "01", "ARG0", "ARG1");
    assertThat(f1(fit(Method.SOURCE_PLUS_TARGET, data), watch)).isEqualTo(100);
    assertThat(f1(fit(Method.TARGET_ONLY, data), watch)).isLessThanOrEqualTo(75);
  }

  @Test
  void devDataLoosensThePriorWhereTwoExamplesWouldNot() {
    List<Sentence> shifted = ToyCorpus.generate(40, List.of("chase"), "01", "ARG0", "ARG4");
    List<Sentence> two = shifted.subList(0, 2);
    assertThat(f1(fit(Method.PRIOR, new Data(two, List.of(), List.of())), shifted)).isEqualTo(75);
    assertThat(f1(fit(Method.PRIOR, new Data(two, List.of(), shifted)), shifted)).isEqualTo(100);
  }

  @Test
  void saysWhatAMethodNeedsAndWhereItDoesNotApply() {
    assertThatThrownBy(() -> Method.named("FA").check(StageKind.SRL, List.of()))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("--source");
    assertThatThrownBy(() -> Method.PRED.check(StageKind.PARSE, SOURCE))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("only to srl");
  }

  private static Stage fit(Method method, Data data) {
    return method.fit(StageKind.SRL, PRIOR, data, Training.DEFAULT);
  }

  private static double f1(Stage stage, List<Sentence> gold) {
    List<Sentence> system = ((Annotator) stage).annotate(gold, new Request(false, true, false));
    return SemanticScores.of(gold, system).labelled().f1();
  }
}
