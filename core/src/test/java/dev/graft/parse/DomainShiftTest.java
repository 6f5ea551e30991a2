package dev.graft.parse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.Toy;
import dev.graft.parse.profile.ParserLearner;
import dev.graft.stage.Training;
import dev.graft.text.Sentence;
import java.util.List;
import org.junit.jupiter.api.Test;

class DomainShiftTest {
  private final List<Sentence> source = Toy.treebank(80, 1, "obj");
  private final Parser prior = new ParserLearner().train(source, List.of(), Training.DEFAULT);

  private double trust(List<Sentence> data) {
    return DomainShift.of(prior, Scheme.EMPTY.plus(source).plus(data), data).trust();
  }

  @Test
  void dataIsTrustedForItsSizeOrForContradictingWhatThePriorIsSureOf() {
    double few = trust(Toy.treebank(20, 6, "obj"));
    assertThat(few).isLessThan(0.25);
    assertThat(trust(Toy.treebank(1000, 6, "obj"))).isGreaterThan(0.55);
    assertThat(trust(Toy.treebank(20, 6, "dobj"))).isGreaterThan(few + 0.25);
  }
}
