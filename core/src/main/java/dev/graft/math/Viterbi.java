package dev.graft.math;

/** The best path through a lattice with first-order transitions. One instance serves one thread. */
public final class Viterbi {
  /** The score of one label right after another. */
  public interface Transitions {
    float score(int previous, int label);
  }

  /** The label that comes before the first position. */
  public static final int START = -1;

  private float[] best = {};
  private int[] back = {};

  /**
   * Writes the best path's label for each position into {@code path}, and returns its score. Of
   * equal paths, the one through earlier states wins.
   */
  public float decode(Lattice lattice, Transitions transitions, int[] path) {
    int length = lattice.length();
    if (length == 0) {
      return 0;
    }
    int states = lattice.end(length - 1);
    if (best.length < states) {
      best = new float[2 * states];
      back = new int[2 * states];
    }
    for (int state = 0; state < lattice.end(0); state++) {
      best[state] = lattice.score(state) + transitions.score(START, lattice.label(state));
    }
    for (int position = 1; position < length; position++) {
      int from = lattice.start(position - 1);
      int to = lattice.start(position);
      for (int state = to; state < lattice.end(position); state++) {
        float top = Float.NEGATIVE_INFINITY;
        back[state] = from;
        for (int before = from; before < to; before++) {
          float score =
              best[before] + transitions.score(lattice.label(before), lattice.label(state));
          if (score > top) {
            top = score;
            back[state] = before;
          }
        }
        best[state] = top + lattice.score(state);
      }
    }
    int last = lattice.start(length - 1);
    for (int state = last + 1; state < states; state++) {
      if (best[state] > best[last]) {
        last = state;
      }
    }
    for (int position = length - 1, state = last; position >= 0; position--) {
      path[position] = lattice.label(state);
      state = back[state];
    }
    return best[last];
  }
}
