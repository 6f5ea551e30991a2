package dev.graft.text;

import java.util.Arrays;

/** An arc is non-projective if its head does not dominate some word between its ends. */
public final class Projectivity {
  private Projectivity() {}

  /** The number of non-projective arcs of a {@link Trees#forest}, in linear time. */
  public static int crossingArcs(int[] heads) {
    // A head dominates just the words that follow it both in preorder and in mirrored preorder.
    boolean[] crossing = new boolean[heads.length + 1];
    for (boolean mirrored : new boolean[] {false, true}) {
      int[] rank = preorder(heads, mirrored);
      int[] left = nearestLower(rank, -1);
      int[] right = nearestLower(rank, 1);
      for (int id = 1; id <= heads.length; id++) {
        int head = heads[id - 1];
        crossing[id] |= head > 0 && (id < left[head] || id > right[head]);
      }
    }
    int count = 0;
    for (boolean arc : crossing) {
      count += arc ? 1 : 0;
    }
    return count;
  }

  private static int[] preorder(int[] heads, boolean mirrored) {
    int[] firstChild = new int[heads.length + 1];
    int[] sibling = new int[heads.length + 1];
    for (int i = 1; i <= heads.length; i++) {
      int id = mirrored ? i : heads.length + 1 - i;
      sibling[id] = firstChild[heads[id - 1]];
      firstChild[heads[id - 1]] = id;
    }
    int[] rank = new int[heads.length + 1];
    int id = firstChild[0];
    for (int next = 1; id > 0; next++) {
      rank[id] = next;
      if (firstChild[id] > 0) {
        id = firstChild[id];
      } else {
        while (id > 0 && sibling[id] == 0) {
          id = heads[id - 1];
        }
        id = sibling[id];
      }
    }
    return rank;
  }

  /** For each word, the nearest in a direction that has a lower rank, or else the edge. */
  private static int[] nearestLower(int[] rank, int step) {
    int size = rank.length - 1;
    int[] ranks = Arrays.copyOf(rank, size + 2);
    int[] nearest = new int[size + 1];
    for (int id = step < 0 ? 1 : size; id >= 1 && id <= size; id -= step) {
      int other = id + step;
      while (ranks[other] > ranks[id]) {
        other = nearest[other];
      }
      nearest[id] = other;
    }
    return nearest;
  }
}
