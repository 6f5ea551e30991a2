package dev.graft.parse.transition;

import dev.graft.neural.RowSum;

/** What the MLP sees of a configuration. Part of the model format. */
final class StateFeatures {
  /** The words whose vectors are read: the focus, those below it, and the next one. */
  static final int SLOTS = 4;

  /** The labels of the last children of the top words on the stack. */
  private static final int CHILD_SLOTS = 2 * Configuration.CHILDREN + 2;

  private static final int DISTANCES = 10;
  private static final int FIRST_DISTANCE = 2 * SLOTS;
  private static final int FIRST_CHILD = FIRST_DISTANCE + 3 * DISTANCES;

  private StateFeatures() {}

  /** The number of features. Those of a new label come last, so the others keep their numbers. */
  static int count(int labels) {
    return FIRST_CHILD + CHILD_SLOTS * labels;
  }

  /** The feature that is this one with its label replaced. */
  static int relabelled(int feature, int[] labels) {
    int child = feature - FIRST_CHILD;
    return FIRST_CHILD + CHILD_SLOTS * labels[child / CHILD_SLOTS] + child % CHILD_SLOTS;
  }

  static int word(Configuration state, int slot) {
    return slot == 0 ? state.buffer(0) : state.stack(slot - 1);
  }

  /** Replaces the content of {@code features} by a configuration's features. */
  static void extract(Configuration state, RowSum features) {
    features.clear();
    for (int slot = 0; slot < SLOTS; slot++) {
      int word = word(state, slot);
      if (word <= 0) {
        features.add(2 * slot + (word == 0 ? 0 : 1));
      }
    }
    int right = state.buffer(0);
    for (int depth = 0; depth < 3; depth++) {
      int left = state.stack(depth);
      features.add(
          FIRST_DISTANCE + depth * DISTANCES + (left > 0 && right > 0 ? bucket(right - left) : 0));
      right = left;
    }
    for (int slot = 0; slot < CHILD_SLOTS; slot++) {
      int depth = slot / Configuration.CHILDREN;
      int index = slot % Configuration.CHILDREN * (depth == 2 ? 2 : 1);
      int child = state.child(state.stack(depth), index);
      if (child != Configuration.NONE) {
        features.add(FIRST_CHILD + CHILD_SLOTS * state.label(child) + slot);
      }
    }
  }

  /** 1 to 4 as they are, then 5 to 7, 8 to 15 and so on. */
  private static int bucket(int distance) {
    return distance < 5
        ? distance
        : Math.min(DISTANCES - 1, 34 - Integer.numberOfLeadingZeros(distance));
  }
}
