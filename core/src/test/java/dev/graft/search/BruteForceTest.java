package dev.graft.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.text.Column;
import dev.graft.text.Proposition;
import dev.graft.text.Proposition.Argument;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Random patterns on random trees, against trying every assignment of words to nodes. */
class BruteForceTest {
  private static final String NAMES = "ABCDE";

  /** A clause as it is written, and as a test of the words that its nodes stand for. */
  private record Written(String text, Predicate<int[]> test) {}

  private final Random random = new Random(1);
  private Sentence sentence;

  @Test
  void theMatcherFindsEveryAssignmentAndNoOther() {
    int matched = 0;
    for (int round = 0; round < 3000; round++) {
      sentence = tree(2 + random.nextInt(5));
      int named = 1 + random.nextInt(3);
      int all = named + random.nextInt(3);
      List<Written> pattern = block(0, named);
      List<Written> filter = block(named, all);
      boolean wanted = random.nextBoolean();
      String text = "pattern " + text(pattern) + (wanted ? " with " : " without ") + text(filter);
      List<int[]> expected =
          assignments(new int[0], named).stream()
              .filter(words -> holds(pattern, words))
              .filter(
                  words ->
                      assignments(words, all).stream().anyMatch(more -> holds(filter, more))
                          == wanted)
              .toList();
      assertThat(TreePattern.parse(text).find(sentence))
          .as(text)
          .map(Match::words)
          .containsExactlyElementsOf(expected);
      assertThat(TreePattern.parse(text).matches(sentence)).isEqualTo(!expected.isEmpty());
      matched += expected.isEmpty() ? 0 : 1;
    }
    assertThat(matched).isGreaterThan(500);
  }

  private Sentence tree(int size) {
    List<Integer> attached = new ArrayList<>(List.of(0));
    int[] heads = new int[size];
    int shift = random.nextInt(size);
    for (int i = 0; i < size; i++) {
      int word = (i + shift) % size;
      heads[word] = attached.get(random.nextInt(attached.size()));
      attached.add(word + 1);
    }
    Proposition proposition =
        new Proposition(
            1 + random.nextInt(size),
            "a.01",
            List.of(new Argument(1 + random.nextInt(size), "ARG0")));
    return Sentence.of(labels(size))
        .column(Column.UPOS, labels(size))
        .tree(heads, labels(size))
        .propositions(List.of(proposition))
        .build();
  }

  private String[] labels(int size) {
    return IntStream.range(0, size)
        .mapToObj(i -> random.nextBoolean() ? "x" : "y")
        .toArray(String[]::new);
  }

  /** Declares the nodes {@code from} to {@code to}, and adds clauses on any up to there. */
  private List<Written> block(int from, int to) {
    List<Written> clauses = new ArrayList<>();
    IntStream.range(from, to)
        .forEach(node -> clauses.add(new Written(NAMES.charAt(node) + " []", words -> true)));
    for (int i = random.nextInt(4); i > 0; i--) {
      clauses.add(clause(random.nextInt(to), random.nextInt(to)));
    }
    return clauses;
  }

  private Written clause(int a, int b) {
    char one = NAMES.charAt(a);
    char two = NAMES.charAt(b);
    Proposition roles = sentence.propositions().get(0);
    Predicate<int[]> arc = w -> w[b] > 0 && sentence.head(w[b]) == w[a];
    Predicate<int[]> x = arc.and(w -> sentence.get(Column.DEPREL, w[b]).equals("x"));
    Predicate<int[]> role =
        w -> w[a] == roles.predicate() && w[b] == roles.arguments().get(0).word();
    return switch (random.nextInt(10)) {
      case 0 -> new Written(one + " [upos=x]", w -> upos(w[a]).equals("x"));
      case 1 -> new Written(one + " [upos<>x]", w -> upos(w[a]).equals("y"));
      case 2 -> new Written(one + " -> " + two, arc);
      case 3 -> new Written(one + " -[x]-> " + two, x);
      case 4 -> new Written(one + " -[^x]-> " + two, arc.and(x.negate()));
      case 5 -> new Written(one + " -[x|ARG0]-> " + two, x.or(role));
      case 6 -> new Written(one + " < " + two, w -> w[a] + 1 == w[b]);
      case 7 -> new Written(one + " << " + two, w -> w[a] < w[b]);
      case 8 -> new Written(one + " ->> " + two, w -> dominates(w[a], w[b]));
      default ->
          new Written(
              one + ".upos = " + two + ".upos", w -> w[a] > 0 && upos(w[a]).equals(upos(w[b])));
    };
  }

  private String upos(int word) {
    return word == 0 ? "" : sentence.get(Column.UPOS, word);
  }

  private boolean dominates(int above, int word) {
    return word > 0 && (sentence.head(word) == above || dominates(above, sentence.head(word)));
  }

  /** Every way to go on to this many different words, in order. */
  private List<int[]> assignments(int[] start, int nodes) {
    if (start.length == nodes) {
      return List.of(start);
    }
    return IntStream.rangeClosed(0, sentence.size())
        .filter(word -> Arrays.stream(start).noneMatch(taken -> taken == word))
        .mapToObj(word -> IntStream.concat(Arrays.stream(start), IntStream.of(word)).toArray())
        .flatMap(longer -> assignments(longer, nodes).stream())
        .toList();
  }

  private static boolean holds(List<Written> clauses, int[] words) {
    return clauses.stream().allMatch(clause -> clause.test.test(words));
  }

  private static String text(List<Written> clauses) {
    return clauses.stream().map(Written::text).collect(Collectors.joining("; ", "{ ", " }"));
  }
}
