package dev.graft.srl;

import dev.graft.learn.Hashing;
import dev.graft.learn.Labels;
import dev.graft.math.Softmax;
import dev.graft.neural.Dropout;
import dev.graft.neural.Objective;
import dev.graft.neural.PairHead;
import dev.graft.neural.Vectors;
import dev.graft.neural.Vocabulary;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.Proposition;
import dev.graft.text.Roles;
import dev.graft.text.Sentence;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Each word's role for a predicate, which may be none.
 *
 * @param rolesets the common rolesets and signatures, whose keys follow those of the distances
 */
record RoleHead(Labels labels, Vocabulary rolesets, PairHead layers) {
  static final int DISTANCES = 32;

  /** The frames give most rolesets two or three examples, which a row would learn by heart. */
  private static final int MIN_COUNT = 8;

  /** A predicate, and the label of each word from id 1 on; -1 if it is unknown. */
  private record Example(int predicate, Roleset roleset, int[] labels) {}

  static RoleHead random(
      int inputs, int units, List<Sentence> gold, SenseLexicon lexicon, SplittableRandom random) {
    Long2IntOpenHashMap counts = new Long2IntOpenHashMap();
    gold.stream()
        .flatMap(sentence -> sentence.propositions().stream())
        .flatMapToLong(each -> Arrays.stream(keys(lexicon.roleset(each.roleset()))))
        .forEach(key -> counts.addTo(key, 1));
    LongArrayList common = new LongArrayList(counts.keySet());
    common.removeIf((long key) -> counts.get(key) < MIN_COUNT);
    Vocabulary rolesets = Vocabulary.EMPTY.plus(common);
    Labels labels = Inventory.EMPTY.roles().plus(Inventory.roleNames(gold));
    return new RoleHead(
        labels, rolesets, PairHead.random(inputs, units, shape(labels, rolesets), random));
  }

  private static PairHead.Shape shape(Labels labels, Vocabulary rolesets) {
    return new PairHead.Shape(1, DISTANCES + rolesets.size(), labels.size());
  }

  private static long[] keys(Roleset roleset) {
    return new long[] {Hashing.of(roleset.id()), roleset.signature()};
  }

  /** A class of a signed distance: exact up to 7, and then two for each doubling. */
  static int distance(int offset) {
    int gap = Math.abs(offset);
    int power = 31 - Integer.numberOfLeadingZeros(gap);
    int size = gap < 8 ? gap : Math.min(15, 2 + 2 * power + (gap >> (power - 1) & 1));
    return offset < 0 ? DISTANCES / 2 + size : size;
  }

  private void anchor(PairHead.Scorer scorer, int place, int predicate, Roleset roleset) {
    scorer.anchor(place, predicate);
    for (long key : keys(roleset)) {
      if (rolesets.row(key) >= 0) {
        scorer.describe(DISTANCES + rolesets.row(key));
      }
    }
  }

  Objective objective(List<Sentence> gold, SenseLexicon lexicon) {
    boolean emptyMeansUnknown = Gold.emptyMeansUnknown(gold);
    List<List<Example>> examples = new ArrayList<>();
    for (Sentence sentence : gold) {
      examples.add(
          sentence.propositions().stream()
              .filter(each -> Gold.teachesRoles(each, emptyMeansUnknown))
              .map(each -> example(each, sentence.size(), lexicon))
              .toList());
    }
    return new Objective(
        layers,
        () ->
            layers.new Loss() {
              @Override
              protected double learn(int place, int index, Objective.Shard shard) {
                double loss = 0;
                for (Example example : examples.get(index)) {
                  int predicate = example.predicate;
                  RoleHead.this.anchor(this, place, predicate, example.roleset);
                  for (int id = 1; id <= example.labels.length; id++) {
                    int right = example.labels[id - 1];
                    if (right >= 0 && Math.abs(id - predicate) <= Candidates.MAX_DISTANCE) {
                      loss += classify(id, distance(id - predicate), right, shard);
                    }
                  }
                }
                return loss;
              }
            });
  }

  private Example example(Proposition proposition, int size, SenseLexicon lexicon) {
    int[] right = new int[size];
    Arrays.setAll(right, i -> labels.id(Roles.canonical(Gold.role(proposition, i + 1))));
    return new Example(proposition.predicate(), lexicon.roleset(proposition.roleset()), right);
  }

  /** The forward pass over one sentence. */
  final class Scorer {
    private final PairHead.Scorer scorer = layers.new Scorer();
    private final int size;

    Scorer(Vectors vectors, int size) {
      this.size = size;
      scorer.prepare(vectors, Dropout.NONE);
    }

    /** By word id, the probability of each label; empty for a word that is too far. */
    float[][] of(int predicate, Roleset roleset) {
      anchor(scorer, 0, predicate, roleset);
      float[][] all = new float[size + 1][];
      Arrays.fill(all, new float[0]);
      int last = Math.min(size, predicate + Candidates.MAX_DISTANCE);
      for (int id = Math.max(1, predicate - Candidates.MAX_DISTANCE); id <= last; id++) {
        all[id] = Arrays.copyOf(scorer.scores(id, distance(id - predicate)), labels.size());
        Softmax.apply(all[id], labels.size());
      }
      return all;
    }
  }

  void write(SectionWriter out) {
    labels.write(out);
    rolesets.write(out);
    layers.write(out);
  }

  static RoleHead read(SectionReader in, int inputs) {
    Labels labels = Labels.read(in);
    Vocabulary rolesets = Vocabulary.read(in);
    return new RoleHead(labels, rolesets, PairHead.read(in, inputs, shape(labels, rolesets)));
  }
}
