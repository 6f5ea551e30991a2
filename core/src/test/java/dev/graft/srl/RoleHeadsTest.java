package dev.graft.srl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.neural.Gradient;
import dev.graft.text.Sentence;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RoleHeadsTest {
  /** The sentences of {@link Gradient#DATA}, with roles. */
  private static final List<Sentence> GOLD =
      ToyRoles.treebank(5, 1).stream()
          .sorted(Comparator.comparingInt(Sentence::size).reversed())
          .toList();

  private final SplittableRandom random = new SplittableRandom(1);

  @Test
  void eachHeadsGradientIsRight() {
    SenseLexicon lexicon = SenseLexicon.EMPTY;
    List<Sentence> many = ToyRoles.treebank(50, 2);
    Gradient.check(inputs -> List.of(PredicateHead.random(inputs, 11, random).objective(GOLD)));
    Gradient.check(inputs -> List.of(EdgeHead.random(inputs, 12, random).objective(GOLD)));
    Gradient.check(
        inputs ->
            List.of(RoleHead.random(inputs, 11, many, lexicon, random).objective(GOLD, lexicon)));
  }

  @Test
  void anEdgesGradientSumsToZeroWithoutItsNegligibleParts() {
    float[] gradient = {5e-5f, 0.2f, 0.7999f, 5e-5f};
    EdgeHead.sparsify(gradient, 2);
    assertThat(gradient).containsExactly(0, 0.2f, -0.2f, 0);
  }

  @Test
  void distancesHaveTheirOwnClassesOnEitherSide() {
    assertThat(IntStream.of(0, 7, 8, 11, 12, 16, 150, -1, -150).map(RoleHead::distance))
        .containsExactly(0, 7, 8, 8, 9, 10, 15, 17, 31);
  }
}
