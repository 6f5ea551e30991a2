package dev.graft.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.graft.Toy;
import dev.graft.ToyModels;
import dev.graft.active.Budget;
import dev.graft.active.Question;
import dev.graft.eval.Scorer;
import dev.graft.learn.Progress;
import dev.graft.learn.Settings;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Training;
import dev.graft.text.Sentence;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class ActiveExperimentTest {
  private static final Measures TREES = new Measures(StageKind.PARSE, Scorer.CONLL_2018, null);

  private static Curves run(List<Trial> trials) {
    return Curves.EMPTY.complete(trials, 2, Progress.NONE, partial -> {});
  }

  private static Curves run(String series) {
    return run(
        new ActiveExperiment(
                ToyModels.PARSER,
                TREES,
                ToyModels.renamed(Toy.treebank(150, 3, "theme"), "x"),
                ToyModels.renamed(Toy.treebank(40, 4, "theme"), "x"),
                Toy.treebank(20, 5, "obj"),
                ToyModels.QUICK)
            .trials(
                List.of(ActiveExperiment.Series.named(series)),
                List.of(50, 200),
                Budget.Unit.WORDS,
                1));
  }

  @Test
  void wholeSentencesCostTheirWordsAndTeachTheTarget() {
    Curves curves = run("default");
    assertThat(curves.summary("words", "default", 200).mean()).isBetween(190.0, 200.0);
    assertThat(curves.summary("LAS", "default", 200).mean())
        .isGreaterThan(curves.summary("LAS", "default", 0).mean());
    assertThat(curves.summary("source LAS", "default", 200).mean()).isGreaterThan(95);
  }

  @Test
  void partialAnnotationCostsItsArcs() {
    Curves curves = run("default-partial");
    assertThat(curves.summary("arcs", "default-partial", 50).mean()).isBetween(45.0, 50.0);
    assertThat(curves.summary("words", "default-partial", 50).mean()).isGreaterThan(60);
  }

  @Test
  void selfTrainingAsksForNothing() {
    assertThat(run("confident").summary("arcs", "confident", 200).mean()).isZero();
  }

  @Test
  void theAnnotatorAnswersOnlyWhatIsAsked() {
    List<Sentence> gold = Toy.treebank(1, 1, "obj");
    SimulatedAnnotator annotator = new SimulatedAnnotator(StageKind.PARSE, gold);
    int[] expected = new int[gold.get(0).size()];
    Arrays.fill(expected, Sentence.NO_HEAD);
    expected[1] = 3;
    assertThat(annotator.answer(annotator.pool().get(0), List.of(new Question(0, 2, 1))).heads())
        .isEqualTo(expected);
  }

  @Test
  void theReplayRevisesThePapersNumbersOfSentences() {
    Training brief = Training.DEFAULT.with(new Settings(Map.of("parse.epochs", 1.0)));
    List<Trial> trials =
        new PaperReplay(
                TREES,
                Toy.treebank(20, 1, "obj"),
                List.of(),
                Toy.treebank(400, 2, "obj"),
                Toy.treebank(9, 3, "obj"),
                brief)
            .trials(1);
    assertThat(trials).hasSize(10);
    Curves curves =
        run(trials.stream().filter(trial -> trial.series().equals(PaperReplay.MLP)).toList());
    assertThat(LearningCurve.of(curves, "sentences", PaperReplay.MLP).scores().values())
        .containsExactly(0.0, 50.0, 139.0, 189.0);
  }

  @Test
  void aCurveInterpolatesAndForecasts() {
    LearningCurve steep =
        new LearningCurve(new TreeMap<>(Map.of(0, 70.0, 100, 80.0, 200, 82.0, 400, 84.0)));
    assertThat(steep.sizeFor(83)).isEqualTo(300);
    assertThat(steep.sizeFor(85)).isNaN();
    // Two points for each doubling, and 600 is 1.5 times 400.
    assertThat(steep.nextGain()).isCloseTo(2 * Math.log(1.5) / Math.log(2), within(1e-9));
    assertThat(steep.advice()).contains("is likely");
    assertThat(new LearningCurve(new TreeMap<>(Map.of(100, 80.0, 200, 80.1))).advice())
        .contains("unlikely");
  }
}
