package dev.graft.adapt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graft.Toy;
import dev.graft.error.UsageException;
import dev.graft.eval.SemanticScores;
import dev.graft.job.Adapting;
import dev.graft.job.Learning;
import dev.graft.learn.Settings;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.StageKind;
import dev.graft.srl.SrlLearner;
import dev.graft.srl.ToyCorpus;
import dev.graft.stage.Annotator;
import dev.graft.stage.Dataset;
import dev.graft.stage.Method;
import dev.graft.stage.Profile;
import dev.graft.stage.Recipe;
import dev.graft.stage.Request;
import dev.graft.stage.Stage;
import dev.graft.stage.Training;
import dev.graft.text.Sentence;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
            new Dataset(TARGET, name.equals("prior") ? List.of() : SOURCE, List.of()));
    byte[] file = Model.empty(Recipe.of(Profile.FAST), null).with(StageKind.SRL, adapted).toBytes();
    Stage loaded = Model.read("test", new ByteArrayInputStream(file)).stage(StageKind.SRL);
    assertThat(f1(loaded, TARGET)).isEqualTo(f1);
  }

  @Test
  void retrainingOnTheSourceKeepsItsVerbsAndTargetOnlyDoesNot() {
    Dataset data = new Dataset(TARGET, SOURCE, List.of());
    List<Sentence> watch = ToyCorpus.generate(20, List.of("watch"), "01", "ARG0", "ARG1");
    assertThat(f1(fit(Method.SOURCE_PLUS_TARGET, data), watch)).isEqualTo(100);
    assertThat(f1(fit(Method.TARGET_ONLY, data), watch)).isLessThanOrEqualTo(75);
  }

  @Test
  void devDataLoosensThePriorWhereTwoExamplesWouldNot() {
    List<Sentence> shifted = ToyCorpus.generate(40, List.of("chase"), "01", "ARG0", "ARG4");
    List<Sentence> two = shifted.subList(0, 2);
    assertThat(f1(fit(Method.PRIOR, new Dataset(two, List.of(), List.of())), shifted))
        .isEqualTo(75);
    assertThat(f1(fit(Method.PRIOR, new Dataset(two, List.of(), shifted)), shifted)).isEqualTo(100);
  }

  @Test
  void saysWhatAMethodNeedsAndWhereItDoesNotApply() {
    assertThatThrownBy(() -> StageKind.SRL.check(Method.named("FA"), List.of()))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("--source");
    assertThatThrownBy(() -> StageKind.PARSE.check(Method.PRED, SOURCE))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("only to srl");
  }

  @ParameterizedTest
  @CsvSource({"accurate, target-only, scorer", "desr, source-plus-target, members"})
  void retrainingKeepsTheProfile(String profile, String method, String part) {
    List<Sentence> trees = Toy.treebank(10, 1, "obj");
    Training brief = Training.DEFAULT.with(new Settings(Map.of("parse.epochs", 1.0)));
    Model model =
        Learning.train(
            trees,
            List.of(),
            Set.of(StageKind.PARSE),
            brief.with(Recipe.of(Profile.named(profile))));
    Dataset data = new Dataset(trees, trees, List.of());
    Model again = new Adapting(model, Method.named(method), data, Set.of(), brief).run();
    assertThat(again.stage(StageKind.PARSE).describe()).containsKey(part);
  }

  private static Stage fit(Method method, Dataset data) {
    Model prior = Model.empty(Recipe.of(Profile.FAST), null).with(StageKind.SRL, PRIOR);
    return new Adapting(prior, method, data, Set.of(), Training.DEFAULT).run().stage(StageKind.SRL);
  }

  private static double f1(Stage stage, List<Sentence> gold) {
    List<Sentence> system = ((Annotator) stage).annotate(gold, new Request(false, true, false));
    return SemanticScores.of(gold, system).labelled().f1();
  }
}
