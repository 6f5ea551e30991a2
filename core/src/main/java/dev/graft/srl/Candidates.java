package dev.graft.srl;

import static dev.graft.learn.Hashing.mix;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The words that may be a predicate's arguments, in word order: itself, its children, grandchildren
 * and ancestors, the ancestors' children, and any other to which a network gives a role.
 */
final class Candidates {
  static final int MAX_UP = 7;

  /** Keeps the work linear in the length of a very long sentence. */
  static final int MAX_DISTANCE = 150;

  /** A word whose chance of no role is less than this is a candidate wherever it hangs. */
  private static final float FAVOURED = 0.3f;

  /** It counts as so many arcs below the predicate, where no other candidate is. */
  private static final int ELSEWHERE = 3;

  /** The network's probabilities by word id, if there is one. */
  float @Nullable [][] votes;

  /** The predicate, its head, and so on. */
  final int[] ancestors = new int[MAX_UP + 1];

  private final int[] found = new int[2 * MAX_DISTANCE + 1];
  private int size;
  private final Words words;
  private final Filter filter;

  Candidates(Words words, Filter filter) {
    this.words = words;
    this.filter = filter;
  }

  void collect(int predicate) {
    size = 0;
    for (int up = 0, top = predicate; top != 0 && up <= MAX_UP; up++, top = words.head[top]) {
      ancestors[up] = top;
      consider(top, up, 0);
      if (up == 0) {
        considerDescendants(predicate);
      } else {
        considerSiblings(words.previousSibling, up, -1);
        considerSiblings(words.nextSibling, up, 1);
      }
    }
    Arrays.sort(found, 0, size);
  }

  /** The same, with the votes of the network if there is one. */
  void collect(int predicate, Roleset roleset) {
    collect(predicate);
    if (words.reading == null) {
      return;
    }
    float[][] all = words.reading.roles().of(predicate, roleset);
    votes = all;
    int byTree = size;
    for (int id = 1, next = 0; id <= words.size; id++) {
      if (next < byTree && word(next) == id) {
        next++;
      } else if (all[id].length > 0 && all[id][Inventory.NO_ROLE] < FAVOURED) {
        found[size++] = id << 5 | ELSEWHERE;
      }
    }
    Arrays.sort(found, 0, size);
  }

  private void considerDescendants(int predicate) {
    for (int child = words.firstChild[predicate]; child != 0; child = words.nextSibling[child]) {
      consider(child, 0, 1);
      for (int below = words.firstChild[child]; below != 0; below = words.nextSibling[below]) {
        consider(below, 0, 2);
      }
    }
  }

  /** Walks away from an ancestor along its siblings, until they are too far from the predicate. */
  private void considerSiblings(int[] next, int up, int direction) {
    int word = next[ancestors[up - 1]];
    for (; word != 0 && direction * (word - ancestors[0]) <= MAX_DISTANCE; word = next[word]) {
      consider(word, up, 1);
    }
  }

  private void consider(int word, int up, int down) {
    if (Math.abs(word - ancestors[0]) <= MAX_DISTANCE) {
      found[size] = word << 5 | up << 2 | down;
      if (!filter.blocks(coarseKind(size)) && !filter.blocks(fineKind(size))) {
        size++;
      }
    }
  }

  int size() {
    return size;
  }

  int word(int index) {
    return found[index] >> 5;
  }

  /** The arcs from the predicate up to the lowest ancestor that it shares with a candidate. */
  int up(int index) {
    return found[index] >> 2 & MAX_UP;
  }

  /** The arcs from that ancestor down to the candidate. */
  int down(int index) {
    return found[index] & 3;
  }

  /** A candidate's place in the tree and its relation. */
  long coarseKind(int index) {
    return mix(words.relation[word(index)], Math.min(up(index), 3) * 4 + down(index));
  }

  /** The coarse kind with the predicate's class and the arc that leads away from it. */
  long fineKind(int index) {
    int predicate = ancestors[0];
    int link = up(index) > 0 ? predicate : down(index) == 2 ? words.head[word(index)] : 0;
    return mix(mix(coarseKind(index), words.pos[predicate]), words.relation[link]);
  }
}
