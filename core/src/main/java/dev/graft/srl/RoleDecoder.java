package dev.graft.srl;

import dev.graft.learn.Labels;
import dev.graft.learn.linear.Chain;
import dev.graft.learn.linear.ChainLabeller;
import dev.graft.learn.linear.LinearModel;
import dev.graft.learn.linear.Stack;
import dev.graft.math.Lattice;
import dev.graft.text.Roles;

/** Viterbi over a predicate's candidates, which then discourages a core role from repeating. */
final class RoleDecoder {
  /** What a core role loses on all its bearers but the surest. A split argument may outweigh it. */
  private static final float REPEAT_PENALTY = 0.3f;

  /**
   * The loss for a spurious argument, where other errors cost 1. Most candidates have no role, so
   * at equal costs a few target examples mainly lower recall.
   */
  private static final float SPURIOUS_COST = 0.6f;

  private final ChainLabeller labeller = labeller();
  private final boolean[] core;
  private Chain chain = new Chain();
  private LinearModel weights = LinearModel.EMPTY;
  private int[] path = {};

  RoleDecoder(Labels roles) {
    core = new boolean[roles.size()];
    for (int label = 0; label < core.length; label++) {
      core[label] = Roles.isCore(roles.name(label));
    }
  }

  /** The search that training and decoding share. */
  static ChainLabeller labeller() {
    return ChainLabeller.pruned(3, 1.2f).withCostOfZero(SPURIOUS_COST);
  }

  /** The role of each candidate. */
  int[] decode(Chain candidates, Stack model) {
    chain = model.prepare(candidates, labeller);
    weights = model.model();
    path = labeller.decode(chain, weights);
    // A penalty can make another role repeat; a second round settles nearly all of those.
    for (int round = 0; round < 2 && penaliseRepeats(); round++) {
      path = labeller.search(weights);
    }
    return path;
  }

  /** Every role's score for a candidate of the last {@link #decode}. */
  float[] scores(int candidate) {
    return labeller.scores(chain, weights, path, candidate);
  }

  private boolean penaliseRepeats() {
    Lattice lattice = labeller.lattice();
    boolean repeats = false;
    for (int first = 0; first < path.length; first++) {
      int label = path[first];
      if (!core[label] || count(label, first) > 0 || count(label, path.length) == 1) {
        continue;
      }
      repeats = true;
      int surest = first;
      for (int i = first + 1; i < path.length; i++) {
        if (path[i] == label && margin(i) > margin(surest)) {
          surest = i;
        }
      }
      for (int i = 0; i < path.length; i++) {
        for (int state = lattice.start(i); i != surest && state < lattice.end(i); state++) {
          if (lattice.label(state) == label) {
            lattice.setScore(state, lattice.score(state) - REPEAT_PENALTY);
          }
        }
      }
    }
    return repeats;
  }

  private int count(int label, int end) {
    int count = 0;
    for (int i = 0; i < end; i++) {
      count += path[i] == label ? 1 : 0;
    }
    return count;
  }

  /** How far a candidate's role is ahead of its next best; infinite if it has no rival. */
  private float margin(int candidate) {
    Lattice lattice = labeller.lattice();
    float own = 0;
    float rival = Float.NEGATIVE_INFINITY;
    for (int state = lattice.start(candidate); state < lattice.end(candidate); state++) {
      if (lattice.label(state) == path[candidate]) {
        own = lattice.score(state);
      } else {
        rival = Math.max(rival, lattice.score(state));
      }
    }
    return own - rival;
  }
}
