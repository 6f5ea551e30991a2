package dev.graft.experiment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.adapt.CrossValidation;
import dev.graft.eval.Scorer;
import dev.graft.learn.Progress;
import dev.graft.pipeline.StageKind;
import dev.graft.srl.ToyCorpus;
import dev.graft.stage.Method;
import dev.graft.stage.Training;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class AdaptationExperimentTest {
  private static final List<Sentence> SOURCE = ToyCorpus.source(100);

  /** As the source, but for the object of "chase". */
  private static List<Sentence> target() {
    List<Sentence> target =
        new ArrayList<>(ToyCorpus.generate(60, List.of("chase"), "01", "ARG0", "ARG4"));
    target.addAll(ToyCorpus.generate(120, List.of("watch", "help"), "01", "ARG0", "ARG1"));
    return target;
  }

  @Test
  void foldsCoverTheDataAndKeepCopiesOfASentenceTogether() {
    CrossValidation folds = new CrossValidation(target(), 5, 1);
    int tested = 0;
    for (int fold = 0; fold < 5; fold++) {
      tested += folds.test(fold).size();
      assertThat(folds.test(fold).size() + folds.training(fold).size()).isEqualTo(180);
      assertThat(texts(folds.test(fold))).doesNotContainAnyElementsOf(texts(folds.training(fold)));
    }
    assertThat(tested).isEqualTo(180);
  }

  @Test
  void findsTheLemmaWhoseRolesMoved() {
    assertThat(UsageSplit.measured(SOURCE, target()).different()).containsExactly("chase");
  }

  @Test
  void splitsScoresByUsageAndGivesTheSameCurvesOnAnyThreads() {
    Measures measures =
        new Measures(StageKind.SRL, Scorer.CONLL_2009, UsageSplit.listed(List.of("Chase")));
    List<Trial> trials =
        new AdaptationExperiment(measures, null, SOURCE, target(), 3, Training.DEFAULT)
            .trials(
                List.of(Method.SOURCE_ONLY, Method.PRIOR),
                List.of(0, 10, 500, AdaptationExperiment.ALL));
    Curves curves = Curves.EMPTY.complete(trials, 1, Progress.NONE, partial -> {});
    assertThat(curves.sizes()).containsExactly(0, 10, 120);
    assertThat(curves.summary("labelled F1, same usage", "source-only", 0).mean()).isEqualTo(100);
    assertThat(curves.summary("labelled F1, different usage", "source-only", 0).mean())
        .isEqualTo(75);
    assertThat(curves.summary("labelled F1, different usage", "prior", 120).mean()).isEqualTo(100);
    assertThat(Curves.EMPTY.complete(trials, 3, Progress.NONE, partial -> {})).isEqualTo(curves);
  }

  @Test
  void resumesWithoutRepeatingATrial() {
    List<Integer> ran = new ArrayList<>();
    List<Trial> trials = new ArrayList<>();
    for (int run : new int[] {1, 2, 3}) {
      trials.add(
          new Trial(
              "a",
              5,
              run,
              () -> {
                ran.add(run);
                return List.of(new Point("a", 5, run, "F1", 2.0 * run));
              }));
    }
    List<Curves> saved = new ArrayList<>();
    Curves whole = Curves.EMPTY.complete(trials, 1, Progress.NONE, saved::add);
    assertThat(saved.get(0).complete(trials, 1, Progress.NONE, partial -> {})).isEqualTo(whole);
    assertThat(ran).containsExactly(1, 2, 3, 2, 3);
    assertThat(whole.summary("F1", "a", 5)).isEqualTo(new Curves.Summary(4, 2));
  }

  private static List<String> texts(List<Sentence> sentences) {
    return sentences.stream().map(s -> String.join(" ", s.column(Column.FORM))).toList();
  }
}
