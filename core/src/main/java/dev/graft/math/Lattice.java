package dev.graft.math;

import java.util.Arrays;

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

  /** Adds a state to the open position. */
  public void add(int label, float score) {
    if (states == labels.length) {
      labels = Arrays.copyOf(labels, 2 * states);
      scores = Arrays.copyOf(scores, 2 * states);
    }
    labels[states] = label;
    scores[states++] = score;
  }

  /** Closes the open position, which needs a state, and keeps its {@code width} best states. */
  public void endPosition(int width) {
    int start = starts[length];
    if (states - start > width) {
      for (int place = start; place < start + width; place++) {
        int top = place;
        for (int state = place + 1; state < states; state++) {
          if (scores[state] > scores[top]) {
            top = state;
          }
        }
        swap(place, top);
      }
      states = start + width;
    }
    if (++length == starts.length) {
      starts = Arrays.copyOf(starts, 2 * length);
    }
    starts[length] = states;
  }

  private void swap(int first, int second) {
    int label = labels[first];
    float score = scores[first];
    labels[first] = labels[second];
    scores[first] = scores[second];
    labels[second] = label;
    scores[second] = score;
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
