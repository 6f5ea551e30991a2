package dev.graft.math;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A reusable sequence of positions, each with its states: a label and that label's score there. */
public final class Lattice {
  private int[] labels = new int[64];
  private float[] scores = new float[64];
  private int[] starts = new int[64];
  private int length;
  private int states;

  public void clear() {
    length = 0;
    states = 0;
  }

  /** Adds a position that has one state. */
  public void add(int label, float score) {
    makeRoom(1);
    labels[states] = label;
    scores[states++] = score;
    starts[++length] = states;
  }

  /**
   * Adds a position with the {@code width} best of some labels, less those more than {@code beam}
   * under the best. They are ranked by score, and equals in the order given.
   *
   * @param allowed the labels to choose from, or null for 0 to {@code count - 1}
   */
  public void addBest(float[] byLabel, int @Nullable [] allowed, int count, int width, float beam) {
    makeRoom(count);
    int start = states;
    int limit = start + Math.min(width, count);
    int end = start;
    float worst = Float.NEGATIVE_INFINITY;
    float floor = worst;
    for (int i = 0; i < count; i++) {
      int label = allowed == null ? i : allowed[i];
      float score = byLabel[label];
      // Most labels are far behind one that has come already.
      if (score < floor) {
        continue;
      }
      if (score > worst || end < limit) {
        end = Math.min(end + 1, limit);
        int at = end - 1;
        for (; at > start && scores[at - 1] < score; at--) {
          labels[at] = labels[at - 1];
          scores[at] = scores[at - 1];
        }
        labels[at] = label;
        scores[at] = score;
        worst = scores[end - 1];
        floor = scores[start] - beam;
      }
    }
    while (scores[end - 1] < scores[start] - beam) {
      end--;
    }
    states = end;
    starts[++length] = end;
  }

  private void makeRoom(int more) {
    if (states + more > labels.length) {
      labels = Arrays.copyOf(labels, 2 * (states + more));
      scores = Arrays.copyOf(scores, labels.length);
    }
    if (length + 1 == starts.length) {
      starts = Arrays.copyOf(starts, 2 * starts.length);
    }
  }

  public int length() {
    return length;
  }

  /** A position's first state. */
  public int start(int position) {
    return starts[position];
  }

  /** The state after a position's last. */
  public int end(int position) {
    return starts[position + 1];
  }

  public int label(int state) {
    return labels[state];
  }

  public float score(int state) {
    return scores[state];
  }

  public void setScore(int state, float score) {
    scores[state] = score;
  }
}
