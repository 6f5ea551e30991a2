package dev.graft.parse.combine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.graft.Toy;
import dev.graft.text.Column;
import dev.graft.text.Confidence;
import dev.graft.text.Sentence;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CombinationTest {
  private final Random random = new Random(1);

  private static Sentence parse(String relation, int... heads) {
    String[] words = Collections.nCopies(heads.length, "w").toArray(String[]::new);
    String[] relations = new String[heads.length];
    Arrays.setAll(relations, i -> heads[i] == 0 ? "root" : relation);
    return Sentence.of(words).tree(heads, relations).build();
  }

  private List<Sentence> randomParses(int count, int size) {
    return Stream.generate(() -> parse("x", Toy.randomTree(size, random))).limit(count).toList();
  }

  /** A tree's votes, or -1 if no parse has one of its arcs. */
  private static long votes(int[] heads, List<Sentence> parses) {
    long sum = 0;
    for (int i = 0; i < heads.length; i++) {
      int index = i;
      long own = parses.stream().filter(parse -> parse.head(index + 1) == heads[index]).count();
      if (own == 0) {
        return -1;
      }
      sum += own;
    }
    return sum;
  }

  @Test
  void spanningFindsTheMostVotesAndLinearDoesNotAlways() {
    int size = 4;
    List<int[]> trees =
        IntStream.range(0, 625)
            .mapToObj(n -> new int[] {n % 5, n / 5 % 5, n / 25 % 5, n / 125})
            .filter(Toy::isTree)
            .toList();
    int behind = 0;
    for (int trial = 0; trial < 300; trial++) {
      List<Sentence> parses = randomParses(3 + trial % 4, size);
      long most = trees.stream().mapToLong(tree -> votes(tree, parses)).max().orElseThrow();
      long linear = votes(Combination.LINEAR.combine(parses, false).heads(), parses);
      assertThat(votes(Combination.SPANNING.combine(parses, false).heads(), parses))
          .isEqualTo(most);
      assertThat(linear).isBetween((long) size, most);
      behind += linear < most ? 1 : 0;
    }
    assertThat(behind).isPositive();
  }

  @ParameterizedTest
  @EnumSource
  void cyclesAndMissingRootsStillGiveOneTree(Combination method) {
    for (int trial = 0; trial < 500; trial++) {
      int size = 1 + random.nextInt(9);
      List<Sentence> parses =
          List.of(
              parse("x", random.ints(size, 0, size + 1).toArray()),
              parse("y", random.ints(size, 1, size + 1).toArray()),
              parse("z", random.ints(size, 1, size + 1).toArray()));
      Sentence combined = method.combine(parses, true);
      assertThat(Toy.isTree(combined.heads())).isTrue();
      assertThat(combined.confidence().logLikelihood()).isFinite();
      for (int id = 1; id <= size; id++) {
        assertThat(combined.get(Column.DEPREL, id).equals("root"))
            .isEqualTo(combined.head(id) == 0);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void tiesGoToTheFirstParse(Combination method) {
    for (int trial = 0; trial < 200; trial++) {
      Sentence first = parse("x", Toy.randomTree(8, random));
      Sentence combined =
          method.combine(List.of(first, parse("y", Toy.randomTree(8, random))), false);
      assertThat(combined.heads()).isEqualTo(first.heads());
      assertThat(combined.column(Column.DEPREL)).isEqualTo(first.column(Column.DEPREL));
    }
  }

  @ParameterizedTest
  @EnumSource
  void severalRootsStayOnlyIfMostParsesHaveThem(Combination method) {
    Sentence forest = parse("x", 0, 0, 2);
    Sentence tree = parse("x", 2, 0, 2);
    assertThat(method.combine(List.of(tree, forest, forest), false).heads())
        .containsExactly(0, 0, 2);
    assertThat(method.combine(List.of(forest, tree), false).heads()).containsExactly(2, 0, 2);
  }

  @Test
  void confidenceIsTheShareOfTheVotesEachAsSureAsItsParse() {
    Confidence own = new Confidence(0, 1, 1, 1, new float[] {0.4f, 0.7f, 1});
    Sentence unsure = parse("x", 2, 0, 2).toBuilder().confidence(own).build();
    List<Sentence> parses = List.of(parse("y", 2, 0, 1), unsure, parse("x", 2, 0, 2));
    Confidence combined = Combination.DEFAULT.combine(parses, true).confidence();
    assertThat(combined.arcs())
        .containsExactly(new float[] {1.4f / 3, 0.9f, 2f / 3}, within(1e-6f));
    assertThat(combined.margin()).isCloseTo(0.4 / 3, within(1e-6));
  }

  @Test
  void aHugeSentenceNeedsNoQuadraticMemory() {
    assertThat(Toy.isTree(Combination.SPANNING.combine(randomParses(3, 50_000), false).heads()))
        .isTrue();
  }
}
