package dev.graft.active;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.text.Sentence;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DuplicatesTest {
  private static Duplicates.Signature of(String text) {
    return Duplicates.Signature.of(Sentence.of(text.split(" ")).build());
  }

  @Test
  void copiesMayDifferInTokensAndNearCopiesInLittleElse() {
    Duplicates seen = new Duplicates();
    seen.add(of("The tenant shall pay 300 euros to the owner on the first day of each month ."));
    assertThat(
            seen.hasCopy(
                of("The tenant shall pay 300 euros to the owner on the first day of each month.")))
        .isTrue();
    assertThat(
            seen.hasNearCopy(
                of("the tenant shall pay 45 euros to the owner on the last day of each month")))
        .isTrue();
    assertThat(
            seen.hasNearCopy(
                of("The owner shall pay 300 euros to the tenant on the last day of each year .")))
        .isFalse();
  }

  @Test
  void theBandedDistanceAgreesWithTheFullTable() {
    Random random = new Random(1);
    for (int trial = 0; trial < 5000; trial++) {
      int[] first = random.ints(random.nextInt(40), 0, 3).toArray();
      IntArrayList edited = new IntArrayList(first);
      for (int edits = random.nextInt(7); edits > 0; edits--) {
        if (random.nextBoolean() && !edited.isEmpty()) {
          edited.removeInt(random.nextInt(edited.size()));
        } else {
          edited.add(random.nextInt(edited.size() + 1), random.nextInt(3));
        }
      }
      int[] second = edited.toIntArray();
      assertThat(Duplicates.areNear(first, second))
          .isEqualTo(
              distance(first, second)
                  <= Math.max(first.length, second.length) / Duplicates.WORDS_PER_EDIT);
    }
  }

  private static int distance(int[] first, int[] second) {
    int[][] table = new int[first.length + 1][second.length + 1];
    for (int i = 0; i <= first.length; i++) {
      for (int j = 0; j <= second.length; j++) {
        table[i][j] =
            i == 0 || j == 0
                ? i + j
                : Math.min(
                    table[i - 1][j - 1] + (first[i - 1] == second[j - 1] ? 0 : 1),
                    1 + Math.min(table[i - 1][j], table[i][j - 1]));
      }
    }
    return table[first.length][second.length];
  }
}
