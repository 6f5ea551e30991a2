package dev.graft.srl;

import dev.graft.learn.linear.Chain;
import dev.graft.math.Softmax;
import dev.graft.neural.Dropout;
import dev.graft.neural.Objective;
import dev.graft.neural.PairHead;
import dev.graft.neural.Vectors;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.Sentence;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** Whether a word is a predicate. */
record PredicateHead(PairHead layers) {
  private static final PairHead.Shape SHAPE =
      new PairHead.Shape(0, 1, RoleLabeller.PREDICATE_LABELS);

  static PredicateHead random(int inputs, int units, SplittableRandom random) {
    return new PredicateHead(PairHead.random(inputs, units, SHAPE, random));
  }

  /** Sentences that mark only some predicates would teach that all words of their style are. */
  Objective objective(List<Sentence> gold) {
    List<int[]> labels =
        gold.stream()
            .map(each -> Coverage.isPartial(each) ? new int[0] : Gold.predicates(each))
            .toList();
    return new Objective(
        layers,
        () ->
            layers.new Loss() {
              @Override
              protected double learn(int place, int example, Objective.Shard shard) {
                int[] right = labels.get(example);
                double loss = 0;
                anchor(place);
                for (int id = 1; id < right.length; id++) {
                  loss += right[id] == Chain.UNKNOWN ? 0 : classify(id, 0, right[id], shard);
                }
                return loss;
              }
            });
  }

  /** The forward pass over one sentence. */
  final class Scorer {
    private final PairHead.Scorer scorer = layers.new Scorer();

    Scorer(Vectors vectors) {
      scorer.prepare(vectors, Dropout.NONE);
      scorer.anchor(0);
    }

    /** The probabilities of no and yes. */
    float[] of(int id) {
      float[] scores = Arrays.copyOf(scorer.scores(id, 0), SHAPE.classes());
      Softmax.apply(scores, scores.length);
      return scores;
    }
  }

  void write(SectionWriter out) {
    layers.write(out);
  }

  static PredicateHead read(SectionReader in, int inputs) {
    return new PredicateHead(PairHead.read(in, inputs, SHAPE));
  }
}
