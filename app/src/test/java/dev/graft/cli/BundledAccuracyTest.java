package dev.graft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.eval.Counts;
import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.job.Adapting;
import dev.graft.pipeline.Bundled;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Pipeline;
import dev.graft.pipeline.Scoring;
import dev.graft.pipeline.StageKind;
import dev.graft.srl.RoleLabeller;
import dev.graft.stage.Request;
import dev.graft.stage.Training;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Floors under the bundled models, a little below their scores on this part of EWT's dev set. */
class BundledAccuracyTest {
  private static Model load(Bundled model) {
    Assumptions.assumeTrue(
        model != Bundled.EN_XL || System.getenv("CI") != null,
        "en-xl downloads 500 MB, so it is tested only where CI is set");
    return model.load();
  }

  private static List<Sentence> gold() {
    Path file = Path.of("../../shared/data/en-web-srl/dev.conllu.gz");
    Assumptions.assumeTrue(Files.exists(file), "this test needs ../shared/data/en-web-srl");
    return Corpus.read(file).subList(0, 500);
  }

  @ParameterizedTest
  @CsvSource({
    "EN, TOKENIZE, 99.4",
    "EN, TAG, 96.7",
    "EN, PARSE, 87.4",
    "EN, SRL, 83.3",
    "EN_LARGE, TAG, 97.4",
    "EN_LARGE, PARSE, 91.2",
    "EN_LARGE, SRL, 86.0",
    "EN_XL, PARSE, 92.5",
    "EN_XL, SRL, 87.7"
  })
  void eachStageKeepsItsScore(Bundled model, StageKind kind, double floor) {
    List<Counts> counts = new Scoring(kind).bySentence(load(model), gold(), 2);
    assertThat(counts.stream().reduce(Counts.ZERO, Counts::plus).f1()).isGreaterThan(floor);
  }

  @ParameterizedTest
  @EnumSource
  void anArcsProbabilityIsNearItsChanceOfBeingRight(Bundled bundled) {
    List<Sentence> gold = gold();
    Set<StageKind> stages = Set.of(StageKind.TAG, StageKind.PARSE);
    List<Sentence> parsed =
        new Pipeline(load(bundled), stages, new Request(false, false, true), 2).annotate(gold);
    double[] excess = new double[11];
    int words = 0;
    for (int s = 0; s < gold.size(); s++) {
      for (int id = 1; id <= gold.get(s).size(); id++, words++) {
        boolean right =
            gold.get(s).head(id) == parsed.get(s).head(id)
                && gold.get(s).get(Column.DEPREL, id).equals(parsed.get(s).get(Column.DEPREL, id));
        float probability = parsed.get(s).confidence().arcs()[id - 1];
        excess[(int) (10 * probability)] += probability - (right ? 1 : 0);
      }
    }
    assertThat(Arrays.stream(excess).map(Math::abs).sum() / words).isLessThan(0.025);
  }

  @ParameterizedTest
  @EnumSource
  void anAuxiliaryHasOnlyItsOwnRolesets(Bundled bundled) {
    RoleLabeller roles = (RoleLabeller) load(bundled).stage(StageKind.SRL);
    assertThat(roles.rolesets(Sentence.of("be").build(), 1))
        .isNotEmpty()
        .allMatch(roleset -> roleset.id().startsWith("be"));
  }

  @Test
  void aWordIsNewUntilSomeAnnotationHasIt() {
    Model model = Model.bundled();
    Sentence taught =
        Sentence.of("Licensee", "pays")
            .tree(new int[] {2, 0}, new String[] {"nsubj", "root"})
            .build();
    Model adapted = new Adapting(model, List.of(taught), Training.DEFAULT).run();
    assertThat(model.router().novelty("the")).isLessThan(0.02);
    assertThat(model.router().novelty("licensee")).isEqualTo(1);
    assertThat(adapted.router().novelty("licensee")).isEqualTo(0.5);
  }

  @Test
  void noStagesResultDependsOnTheBatch() {
    Model model = Model.bundled();
    Pipeline pipeline = new Pipeline(model, model.stages(), new Request(false, false, true), 1);
    List<Sentence> batch = gold().subList(0, 150);
    List<Sentence> alone =
        batch.stream().map(each -> pipeline.annotateBatch(List.of(each)).get(0)).toList();
    assertThat(Corpus.toString(alone, Format.JSONL))
        .isEqualTo(Corpus.toString(pipeline.annotateBatch(batch), Format.JSONL));
  }
}
