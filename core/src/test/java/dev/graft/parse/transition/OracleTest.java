package dev.graft.parse.transition;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.SharedData;
import dev.graft.Toy;
import dev.graft.format.Corpus;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OracleTest {
  @Test
  void rebuildsExactlyTheTreesThatSomeSequenceOfMovesBuilds() {
    Random random = new Random(1);
    int unreachable = 0;
    for (int size = 1; size <= 6; size++) {
      Set<String> built = new HashSet<>();
      explore(size, new ArrayList<>(), built);
      for (int trial = 0; trial < 3000; trial++) {
        int[] heads = Toy.randomTree(size, random);
        boolean reachable = built.contains(Arrays.toString(heads));
        assertThat(reaches(heads)).as(Arrays.toString(heads)).isEqualTo(reachable);
        unreachable += reachable ? 0 : 1;
      }
    }
    assertThat(unreachable).isPositive();
  }

  @Test
  void liftingMakesAnyTreeReachableAndOnlyMovesArcsToAncestors() {
    Random random = new Random(2);
    for (int trial = 0; trial < 500; trial++) {
      int[] gold = Toy.randomTree(1 + random.nextInt(25), random);
      int[] heads = gold.clone();
      int lifted = Oracle.lift(heads, true);
      assertThat(reaches(heads) && Toy.isTree(heads)).isTrue();
      assertThat(lifted == 0).isEqualTo(reaches(gold));
      for (int i = 0; i < gold.length; i++) {
        int ancestor = gold[i];
        while (ancestor != heads[i] && ancestor != 0) {
          ancestor = gold[ancestor - 1];
        }
        assertThat(ancestor).isEqualTo(heads[i]);
      }
    }
  }

  @Test
  void reachesNearlyAllNonProjectiveTreesOfEnglish() {
    List<int[]> trees =
        Corpus.read(SharedData.path("en-web/train.conllu.gz")).stream()
            .map(Sentence::heads)
            .filter(
                heads ->
                    !IntStream.rangeClosed(1, heads.length)
                        .allMatch(word -> Oracle.isProjective(heads, word)))
            .toList();
    assertThat(trees).hasSizeGreaterThan(250);
    assertThat((double) trees.stream().filter(OracleTest::reaches).count())
        .isGreaterThanOrEqualTo(0.95 * trees.size());
  }

  private static boolean reaches(int[] heads) {
    return Arrays.equals(Oracle.follow(heads, true).heads(), heads);
  }

  private static void explore(int size, List<Move> moves, Set<String> built) {
    Configuration state = new Configuration(size, true);
    moves.forEach(move -> state.apply(move, 0));
    if (state.legal() == 0) {
      assertThat(state.isTerminal() && Toy.isTree(state.heads())).isTrue();
      built.add(Arrays.toString(state.heads()));
    }
    for (Move move : Move.values()) {
      if ((state.legal() & move.bit()) != 0) {
        moves.add(move);
        explore(size, moves, built);
        moves.remove(moves.size() - 1);
      }
    }
  }
}
