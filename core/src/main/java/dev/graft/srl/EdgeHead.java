package dev.graft.srl;

import dev.graft.math.Softmax;
import dev.graft.neural.Dropout;
import dev.graft.neural.Objective;
import dev.graft.neural.PairHead;
import dev.graft.neural.Vectors;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.GivenSpans;
import dev.graft.text.Proposition;
import dev.graft.text.Roles;
import dev.graft.text.Sentence;
import dev.graft.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Points from an argument's head to its first word and to its last. Each is a softmax over the
 * words on that side, as far as the predicate or the end of the sentence.
 */
record EdgeHead(PairHead layers) {
  private static final PairHead.Shape SHAPE = new PairHead.Shape(2, 2 * RoleHead.DISTANCES, 2);

  /** One side of an argument, on which {@code step} leads away from its head. */
  private record Side(int predicate, int head, int step, int size) {
    /** How many words may be the edge, the head among them. */
    int reach() {
      int beyond = (predicate - head) * step > 0 ? predicate : step < 0 ? 0 : size + 1;
      return Math.min(Math.abs(beyond - head), Candidates.MAX_DISTANCE);
    }

    int label() {
      return step < 0 ? 0 : 1;
    }

    float[] scores(PairHead.Scorer scorer, int gap) {
      int outermost = gap == reach() - 1 ? RoleHead.DISTANCES : 0;
      return scorer.scores(head + gap * step, outermost + RoleHead.distance(gap * step));
    }

    /** The probability of the edge at each distance from the head. */
    float[] probabilities(PairHead.Scorer scorer, int place) {
      scorer.anchor(place, head, predicate);
      float[] all = new float[reach()];
      for (int gap = 0; gap < all.length; gap++) {
        all[gap] = scores(scorer, gap)[label()];
      }
      Softmax.apply(all, all.length);
      return all;
    }
  }

  private record Example(Side side, int gap) {}

  static EdgeHead random(int inputs, int units, SplittableRandom random) {
    return new EdgeHead(PairHead.random(inputs, units, SHAPE, random));
  }

  /** To find the edges of the spans that people have given. */
  Objective objective(List<Sentence> gold) {
    List<List<Example>> examples = gold.stream().map(EdgeHead::examples).toList();
    return new Objective(
        layers,
        () ->
            layers.new Loss() {
              private final float[] dScores = new float[SHAPE.classes()];

              @Override
              protected double learn(int place, int index, Objective.Shard shard) {
                double loss = 0;
                for (Example example : examples.get(index)) {
                  Side side = example.side;
                  float[] gradient = side.probabilities(this, place);
                  loss -= Math.log(gradient[example.gap]);
                  sparsify(gradient, example.gap);
                  dScores[1 - side.label()] = 0;
                  for (int gap = 0; gap < gradient.length; gap++) {
                    if (gradient[gap] != 0) {
                      side.scores(this, gap);
                      dScores[side.label()] = gradient[gap];
                      backward(dScores, shard);
                    }
                  }
                }
                return loss;
              }
            });
  }

  /**
   * Turns probabilities into the gradient of the right one's loss, without the negligible ones. It
   * must still sum to zero: nothing else holds the weights that all edges share, and Adam would
   * follow the least bias at full speed.
   */
  static void sparsify(float[] probabilities, int right) {
    float sum = 0;
    for (int i = 0; i < probabilities.length; i++) {
      probabilities[i] =
          i != right && probabilities[i] > PairHead.NEGLIGIBLE ? probabilities[i] : 0;
      sum += probabilities[i];
    }
    probabilities[right] = -sum;
  }

  private static List<Example> examples(Sentence sentence) {
    List<Example> examples = new ArrayList<>();
    for (Proposition proposition : sentence.propositions()) {
      int predicate = proposition.predicate();
      for (Proposition.Argument argument : proposition.arguments()) {
        int head = argument.word();
        Span given = GivenSpans.of(sentence, predicate, head);
        if (given != null && head != predicate && Roles.isScored(argument.role())) {
          Span span = given.trimmed(sentence, head);
          int size = sentence.size();
          examples.add(new Example(new Side(predicate, head, -1, size), head - span.first()));
          examples.add(new Example(new Side(predicate, head, 1, size), span.last() - head));
        }
      }
    }
    examples.removeIf(each -> each.gap >= each.side.reach() || each.side.reach() == 1);
    return examples;
  }

  /** The forward pass over one sentence. */
  final class Scorer {
    private final PairHead.Scorer scorer = layers.new Scorer();

    Scorer(Vectors vectors) {
      scorer.prepare(vectors, Dropout.NONE);
    }

    /** The probability of an edge at each distance from a head, before it (-1) or after (1). */
    float[] of(int predicate, int head, int step, int size) {
      return new Side(predicate, head, step, size).probabilities(scorer, 0);
    }

    /** For each edge that a person has given, whether this takes it for less likely than not. */
    Stream<Boolean> misses(Sentence gold) {
      return examples(gold).stream()
          .map(each -> each.side.probabilities(scorer, 0)[each.gap] < 0.5);
    }
  }

  void write(SectionWriter out) {
    layers.write(out);
  }

  static EdgeHead read(SectionReader in, int inputs) {
    return new EdgeHead(PairHead.read(in, inputs, SHAPE));
  }
}
