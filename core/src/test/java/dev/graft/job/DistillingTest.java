package dev.graft.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.Toy;
import dev.graft.eval.AttachmentScores;
import dev.graft.parse.Parser;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Pipeline;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Dataset;
import dev.graft.stage.Profile;
import dev.graft.stage.Recipe;
import dev.graft.stage.Request;
import dev.graft.stage.Training;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class DistillingTest {
  private static final Model TEACHER =
      Learning.train(
          Toy.treebank(80, 1, "obj"),
          List.of(),
          Set.of(),
          Training.DEFAULT.with(Recipe.of(Profile.DESR)));
  private static final List<Sentence> TEXT = bare(Toy.treebank(100, 2, "obj"));

  @Test
  void aFastStudentLearnsTheGrammarFromTextAlone() {
    Model student = distill(List.of());
    assertThat(student.stages()).isEqualTo(TEACHER.stages());
    assertThat(student.stage(StageKind.PARSE).describe().get("classifier")).startsWith("MLP");
    assertThat(las(student, "obj")).isGreaterThan(98);
  }

  @Test
  void goldAnnotationReplacesTheTeachersOfTheSameText() {
    Model student = distill(Toy.treebank(95, 2, "dobj"));
    assertThat(las(student, "dobj")).isGreaterThan(98);
    assertThat(student.ancestry().get(0).facts())
        .anyMatch(fact -> fact.name().equals("text") && fact.value().startsWith("5 sentences"));
  }

  @Test
  void variantsMakeUpForALackOfText() {
    Distilling job = new Distilling(TEACHER, Set.of(), Training.DEFAULT);
    Feed few = Feed.of(TEXT.subList(0, 8));
    double plain =
        las(job.run(few, Distilling.DEFAULT_WORDS, 0, Dataset.of(List.of()), false), "obj");
    assertThat(las(job.run(few, Distilling.DEFAULT_WORDS, 20, Dataset.of(List.of()), false), "obj"))
        .isGreaterThan(plain);
  }

  @Test
  void aStudentKeepsTheConstraintsThatItsTextIsTooShortToShow() {
    Model teacher =
        Learning.train(Toy.treebank(300, 1, "obj"), List.of(), Set.of(), Training.DEFAULT);
    Model student =
        new Distilling(teacher, Set.of(), Training.DEFAULT)
            .run(Feed.of(TEXT.subList(0, 8)), 1000, 0, Dataset.of(List.of()), false);
    assertThat(((Parser) student.stage(StageKind.PARSE)).constraints().size())
        .isPositive()
        .isEqualTo(((Parser) teacher.stage(StageKind.PARSE)).constraints().size());
  }

  private static Model distill(List<Sentence> gold) {
    return new Distilling(TEACHER, Set.of(), Training.DEFAULT)
        .run(Feed.of(TEXT), Distilling.DEFAULT_WORDS, 0, Dataset.of(gold), false);
  }

  private static double las(Model model, String objectRelation) {
    List<Sentence> gold = Toy.treebank(40, 3, objectRelation);
    return AttachmentScores.of(
            gold, new Pipeline(model, model.stages(), Request.DEFAULT, 1).annotate(bare(gold)))
        .las();
  }

  private static List<Sentence> bare(List<Sentence> sentences) {
    return sentences.stream().map(s -> Sentence.of(s.column(Column.FORM)).build()).toList();
  }
}
