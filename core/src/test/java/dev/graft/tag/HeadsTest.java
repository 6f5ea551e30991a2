package dev.graft.tag;

import dev.graft.learn.Progress;
import dev.graft.learn.linear.Chain;
import dev.graft.neural.Gradient;
import dev.graft.neural.Objective;
import dev.graft.parse.Example;
import dev.graft.parse.Scheme;
import dev.graft.parse.graph.ArcHead;
import dev.graft.parse.graph.RelationHead;
import dev.graft.parse.transition.Oracle;
import dev.graft.parse.transition.TransitionHead;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class HeadsTest {
  private final SplittableRandom random = new SplittableRandom(1);
  private final Scheme scheme = Scheme.EMPTY.plus(Gradient.DATA);
  private final List<Example> trees = Oracle.reachable(Gradient.DATA, scheme, Progress.NONE);

  /** Its classes share parts, and some words have none. */
  private Objective tags(int inputs) {
    WordClasses classes = WordClasses.EMPTY.plus(List.of("A\tx", "A\ty", "B\ty", "C\tz"));
    List<int[]> gold =
        Gradient.DATA.stream()
            .map(s -> random.ints(s.size(), Chain.UNKNOWN, classes.size()).toArray())
            .toList();
    return TagHead.random(inputs, 11, classes, random).objective(classes, gold);
  }

  private Objective transitions(int inputs) {
    return TransitionHead.random(inputs, 11, scheme.size(), random).objective(scheme, trees);
  }

  private Objective arcs(int inputs) {
    return ArcHead.random(inputs, 12, random).objective(trees);
  }

  private Objective relations(int inputs) {
    return RelationHead.random(inputs, 11, scheme.size(), random).objective(scheme, trees);
  }

  @Test
  void eachHeadsGradientIsRight() {
    Gradient.check(inputs -> List.of(tags(inputs)));
    Gradient.check(inputs -> List.of(transitions(inputs)));
    Gradient.check(inputs -> List.of(arcs(inputs)));
    Gradient.check(inputs -> List.of(relations(inputs)));
  }

  @Test
  void aSharedTrunkGetsTheSumOfAllHeadsGradients() {
    Gradient.check(
        inputs -> List.of(tags(inputs), transitions(inputs), arcs(inputs), relations(inputs)));
  }
}
