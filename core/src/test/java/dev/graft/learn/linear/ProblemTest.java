package dev.graft.learn.linear;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.learn.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A prior gives label 1 to every word, and half of 60 examples say otherwise. */
class ProblemTest {
  private static final int LABELS = 12;
  private static final int WORDS = 10;

  private static final Problem.Schedule SCHEDULE =
      new Problem.Schedule() {
        @Override
        public Pegasos learner(int examples, boolean fromPrior, double fit) {
          return new Pegasos(1 / (fit * 0.1 * examples), 10, 4, 0, 1, 1);
        }

        @Override
        public int enough() {
          return 800;
        }

        @Override
        public double usualErrors() {
          return 0.2;
        }

        @Override
        public int folds() {
          return 1;
        }
      };

  @Test
  void aConventionIsLearntFromFewExamples() {
    assertThat(adapted(word -> word < WORDS / 2 ? 2 : 1))
        .containsExactly(2, 2, 2, 2, 2, 1, 1, 1, 1, 1);
  }

  @Test
  void asManyErrorsOfNoPatternLeaveThePriorsLabels() {
    Random random = new Random(1);
    assertThat(adapted(word -> random.nextBoolean() ? 2 + random.nextInt(LABELS - 2) : 1))
        .containsOnly(1);
  }

  /** Each word's label after adapting to examples that are labelled so. */
  private static int[] adapted(IntUnaryOperator label) {
    Rows rows = new Rows(LABELS, 0, 0);
    IntStream.range(0, WORDS).forEach(word -> rows.add(FeatureBuffer.key(0, word), 1, 1));
    List<Chain> target = new ArrayList<>();
    for (int i = 0; i < 6 * WORDS; i++) {
      target.add(example(i % WORDS, label.applyAsInt(i % WORDS)));
    }
    Decoder decoder = ChainLabeller.independent();
    Stack prior = new Stack(new LinearModel(rows), null);
    Problem problem =
        new Problem(
            prior, LABELS, List.of(), target, List.of(), decoder, SCHEDULE, Progress.NONE, "");
    Stack adapted = problem.fromPrior(problem.distance());
    return IntStream.range(0, WORDS)
        .map(word -> adapted.decode(example(word, 0), decoder)[0])
        .toArray();
  }

  private static Chain example(int word, int label) {
    Chain chain = new Chain();
    chain.features().add(0, word);
    chain.endPosition(null, label);
    return chain;
  }
}
