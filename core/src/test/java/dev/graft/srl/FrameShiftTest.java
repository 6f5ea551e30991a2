package dev.graft.srl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.stage.Request;
import dev.graft.stage.Training;
import dev.graft.text.Proposition;
import dev.graft.text.Sentence;
import java.util.List;
import org.junit.jupiter.api.Test;

class FrameShiftTest {
  private static final SrlLearner LEARNER = new SrlLearner();
  private static final RoleLabeller MODEL =
      LEARNER.train(ToyCorpus.source(300), List.of(), Training.DEFAULT);

  @Test
  void threeVerbsWithOtherNumbersShowOtherFrames() {
    List<Sentence> three = ToyCorpus.generate(3, ToyCorpus.VERBS, "01", "ARG2", "ARG3");
    assertThat(FrameShift.distance(MODEL, three)).isEqualTo(1);
    RoleLabeller adapted = LEARNER.adapt(MODEL, three, List.of(), Training.DEFAULT);
    Sentence unseen = ToyCorpus.source(40).get(0);
    assertThat(
            adapted
                .annotate(List.of(unseen), Request.DEFAULT)
                .get(0)
                .propositions()
                .get(0)
                .arguments())
        .extracting(Proposition.Argument::role)
        .contains("ARG2", "ARG3");
  }

  @Test
  void oneVerbDoesNotHoweverOftenItOccurs() {
    List<Sentence> one = ToyCorpus.generate(50, List.of("chase"), "01", "ARG0", "ARG3");
    assertThat(FrameShift.distance(MODEL, one)).isZero();
  }

  @Test
  void norDoMissingArguments() {
    assertThat(
            FrameShift.distance(MODEL, ToyCorpus.generate(50, ToyCorpus.VERBS, "01", "ARG0", "_")))
        .isZero();
  }
}
