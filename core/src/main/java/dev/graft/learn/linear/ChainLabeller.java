package dev.graft.learn.linear;

import dev.graft.math.Lattice;
import dev.graft.math.Softmax;
import dev.graft.math.Viterbi;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Labels chains by Viterbi, and as a {@link Loss} gives the structural SVM's hinge with Hamming
 * loss. A chain of one position is a multiclass SVM. It holds scratch space: use one a thread.
 */
public final class ChainLabeller implements Decoder {
  private static final int TRANSITION = -1;

  private final boolean linked;
  private final int width;
  private final float beam;
  private final float zeroCost;
  private final Lattice lattice = new Lattice();
  private final Lattice goldLattice = new Lattice();
  private final Viterbi viterbi = new Viterbi();
  private float[] scores = {};
  private @Nullable KnownTransitions known;

  private ChainLabeller(boolean linked, int width, float beam, float zeroCost) {
    this.zeroCost = zeroCost;
    this.linked = linked;
    this.width = width;
    this.beam = beam;
  }

  /** Labels each position on its own, without transitions. */
  public static ChainLabeller independent() {
    return new ChainLabeller(false, 1, 0, 1);
  }

  /** Searches all sequences, in time quadratic in a position's allowed labels. */
  public static ChainLabeller exact() {
    return pruned(Integer.MAX_VALUE, Float.POSITIVE_INFINITY);
  }

  /**
   * Searches the sequences of each position's {@code width} best labels, less those that score more
   * than {@code beam} under its best one.
   */
  public static ChainLabeller pruned(int width, float beam) {
    return new ChainLabeller(true, width, beam, 1);
  }

  /**
   * The same search, with a Hamming loss in which an error on gold label 0 has this cost, not 1.
   */
  public ChainLabeller withCostOfZero(float cost) {
    return new ChainLabeller(linked, width, beam, cost);
  }

  @Override
  public int[] decode(Chain chain, Weights weights) {
    lattice.clear();
    for (int position = 0; position < chain.length(); position++) {
      int[] allowed = chain.allowed(position);
      if (allowed != null && allowed.length == 1) {
        lattice.add(allowed[0], 0);
      } else {
        score(chain, position, allowed, weights);
        addStates(lattice, allowed, weights.labels());
      }
    }
    return search(weights);
  }

  /** The states that the last {@link #decode} searched. A caller may change their scores. */
  public Lattice lattice() {
    return lattice;
  }

  /** The best path through {@link #lattice()} as it now stands. The weights must be finished. */
  public int[] search(Weights weights) {
    int[] path = new int[lattice.length()];
    if (linked && (known == null || !known.weights.equals(weights))) {
      known = new KnownTransitions(weights);
    }
    viterbi.decode(lattice, known == null ? transitions(weights) : known, path);
    return path;
  }

  /** Transitions that are each looked up once. */
  private static final class KnownTransitions implements Viterbi.Transitions {
    private final Weights weights;
    private final float[] @Nullable [] rows;

    KnownTransitions(Weights weights) {
      this.weights = weights;
      rows = new float[weights.labels() + 1][];
    }

    @Override
    public float score(int previous, int label) {
      float[] row = rows[previous - Viterbi.START];
      if (row == null) {
        row = new float[weights.labels()];
        Arrays.fill(row, Float.NaN);
        rows[previous - Viterbi.START] = row;
      }
      if (Float.isNaN(row[label])) {
        row[label] = weights.weight(transition(previous), label);
      }
      return row[label];
    }
  }

  /**
   * Every label's score at one position, between the labels that a path gives its neighbours. As in
   * the search, transitions count only for labels near the best.
   */
  public float[] scores(Chain chain, Weights weights, int[] path, int position) {
    float[] all = new float[weights.labels()];
    weights.score(chain.features(), chain.start(position), chain.end(position), null, all);
    Viterbi.Transitions transitions = transitions(weights);
    float floor = all[Softmax.argmax(all, all.length)] - beam;
    for (int label = 0; label < all.length; label++) {
      if (all[label] >= floor) {
        all[label] += transitions.score(position == 0 ? Viterbi.START : path[position - 1], label);
        all[label] += position + 1 < path.length ? transitions.score(label, path[position + 1]) : 0;
      }
    }
    return all;
  }

  @Override
  public float margin(Chain chain, Weights weights, int[] path, int position) {
    return Softmax.lead(scores(chain, weights, path, position), path[position]);
  }

  private Viterbi.Transitions transitions(Weights weights) {
    return (previous, label) -> linked ? weights.weight(transition(previous), label) : 0;
  }

  /** Where gold labels are unknown, the best labels that fit the known ones stand in for them. */
  @Override
  public double evaluate(Chain chain, Weights weights, Update update) {
    lattice.clear();
    goldLattice.clear();
    double lost = 0;
    for (int position = 0; position < chain.length(); position++) {
      int[] allowed = chain.allowed(position);
      int gold = chain.gold(position);
      score(chain, position, gold == Chain.UNKNOWN || has(allowed, gold) ? allowed : null, weights);
      if (gold == Chain.UNKNOWN) {
        addStates(goldLattice, allowed, weights.labels());
      } else {
        // Taking the cost from the right label ranks paths as adding it to every wrong one does.
        scores[gold] -= gold == 0 ? zeroCost : 1;
        goldLattice.add(gold, scores[gold]);
      }
      addStates(lattice, allowed, weights.labels());
      if (linked && gold != Chain.UNKNOWN) {
        lost += pruningLoss(chain, position, update);
      }
    }
    int[] right = new int[chain.length()];
    int[] rival = new int[chain.length()];
    Viterbi.Transitions transitions = transitions(weights);
    float hinge =
        viterbi.decode(lattice, transitions, rival)
            - viterbi.decode(goldLattice, transitions, right);
    if (hinge <= 0) {
      return lost;
    }
    addDifference(chain, right, rival, update);
    return lost + hinge;
  }

  /**
   * The position's own hinge, if its gold label was pruned. Without it, transitions could lift the
   * gold path above all that the search sees, and the error would never be corrected.
   */
  private float pruningLoss(Chain chain, int position, Update update) {
    int gold = chain.gold(position);
    int top = lattice.start(position);
    for (int state = top; state < lattice.end(position); state++) {
      if (lattice.label(state) == gold) {
        return 0;
      }
    }
    if (lattice.score(top) < scores[gold]) {
      return 0;
    }
    update.add(chain.features(), chain.start(position), chain.end(position), gold, 1);
    update.add(
        chain.features(), chain.start(position), chain.end(position), lattice.label(top), -1);
    return lattice.score(top) - scores[gold];
  }

  private void addDifference(Chain chain, int[] right, int[] rival, Update update) {
    for (int i = 0; i < right.length; i++) {
      if (right[i] != rival[i]) {
        update.add(chain.features(), chain.start(i), chain.end(i), right[i], 1);
        update.add(chain.features(), chain.start(i), chain.end(i), rival[i], -1);
      }
      int beforeRight = i == 0 ? Viterbi.START : right[i - 1];
      int beforeRival = i == 0 ? Viterbi.START : rival[i - 1];
      if (linked && (right[i] != rival[i] || beforeRight != beforeRival)) {
        update.add(transition(beforeRight), right[i], 1);
        update.add(transition(beforeRival), rival[i], -1);
      }
    }
  }

  private void score(Chain chain, int position, int @Nullable [] wanted, Weights weights) {
    if (scores.length < weights.labels()) {
      scores = new float[weights.labels()];
    }
    weights.score(chain.features(), chain.start(position), chain.end(position), wanted, scores);
  }

  private void addStates(Lattice states, int @Nullable [] allowed, int labels) {
    states.addBest(scores, allowed, allowed == null ? labels : allowed.length, width, beam);
  }

  private static boolean has(int @Nullable [] allowed, int label) {
    for (int i = 0; allowed != null && i < allowed.length; i++) {
      if (allowed[i] == label) {
        return true;
      }
    }
    return false;
  }

  static int transition(int previous) {
    return FeatureBuffer.key(TRANSITION, previous);
  }
}
