package dev.graft.parse.transition;

import dev.graft.learn.Progress;
import dev.graft.parse.Example;
import dev.graft.parse.Scheme;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The moves that agree with a tree that is wholly or partly known. For a whole tree there is one at
 * each step: an arc as soon as its dependent has all its children, else a shift.
 */
public final class Oracle {
  private final int[] heads;
  private final int[] childCounts;
  private final boolean whole;

  /** The heads must have no cycle. */
  Oracle(int[] heads) {
    this.heads = heads;
    childCounts = new int[heads.length + 1];
    int known = 0;
    for (int head : heads) {
      if (head != Sentence.NO_HEAD) {
        childCounts[head]++;
        known++;
      }
    }
    whole = known == heads.length;
  }

  /** Training examples, changed where the transitions could not build them. */
  public static List<Example> reachable(List<Sentence> data, Scheme scheme, Progress progress) {
    List<Example> examples = new ArrayList<>();
    int lifted = 0;
    for (Sentence sentence : data) {
      Example example = Example.of(sentence, scheme);
      if (scheme.singleRoot) {
        example.joinRoots();
      }
      if (Arrays.stream(example.heads()).noneMatch(head -> head == Sentence.NO_HEAD)) {
        lifted += lift(example.heads(), scheme.singleRoot);
      }
      examples.add(example);
    }
    if (lifted > 0) {
      progress.note("parse: lifted " + lifted + " arcs that the transitions cannot build");
    }
    return examples;
  }

  boolean knows(int word) {
    return heads[word - 1] != Sentence.NO_HEAD;
  }

  /** Records an arc that the parser has made. An oracle serves one parse. */
  void attached(int dependent) {
    if (knows(dependent)) {
      childCounts[heads[dependent - 1]]--;
    }
  }

  /** The legal moves that keep the known arcs within reach, as far as one step can tell. */
  int allowed(Configuration state) {
    int legal = state.legal();
    int allowed = legal & Move.SHIFT.bit();
    for (int i = 1; i < Move.COUNT; i++) {
      Move arc = Move.of(i);
      if ((legal & arc.bit()) == 0 || childCounts[state.dependent(arc)] > 0) {
        continue;
      }
      int dependent = state.dependent(arc);
      if (heads[dependent - 1] == state.head(arc)) {
        if (whole || !mayGainChild(state, arc)) {
          return arc.bit();
        }
        // A left arc is made now or after another arc; a right one may wait for later words.
        allowed = (arc.left ? allowed & ~Move.SHIFT.bit() : allowed) | arc.bit();
      } else if (!knows(dependent)) {
        allowed |= arc.bit();
      }
    }
    return allowed;
  }

  /** Whether a word with an unknown head could still become a child of an arc's dependent. */
  private boolean mayGainChild(Configuration state, Move arc) {
    if (arc.depth > 1 || arc.left) {
      return arc.depth > 1;
    }
    // The next word could be inside such a child's subtree if its known ancestors end to the right.
    int word = state.buffer(0);
    while (word > state.stack(0) && knows(word)) {
      word = heads[word - 1];
    }
    return word > state.stack(0);
  }

  /**
   * Lifts arcs of a whole tree to the grandparent, shortest first, until the transitions can build
   * it.
   *
   * @return the number of arcs changed
   */
  public static int lift(int[] heads, boolean singleRoot) {
    int[] original = heads.clone();
    for (Configuration stuck = follow(heads, singleRoot);
        !stuck.isTerminal();
        stuck = follow(heads, singleRoot)) {
      int shortest = 0;
      for (int word = 1; word <= heads.length; word++) {
        // An arc that was built can offend too, by keeping its head waiting on the stack.
        int head = heads[word - 1];
        if (head > 0
            && stuck.heads()[head - 1] == Sentence.NO_HEAD
            && (shortest == 0 || span(heads, word) < span(heads, shortest))
            && !isProjective(heads, word)) {
          shortest = word;
        }
      }
      heads[shortest - 1] = heads[heads[shortest - 1] - 1];
    }
    int lifted = 0;
    for (int i = 0; i < heads.length; i++) {
      lifted += heads[i] == original[i] ? 0 : 1;
    }
    return lifted;
  }

  /** Whether every word between a word and its head descends from that head. */
  public static boolean isProjective(int[] heads, int word) {
    int head = heads[word - 1];
    for (int between = Math.min(word, head) + 1; between < Math.max(word, head); between++) {
      int ancestor = between;
      while (ancestor != head && ancestor != 0) {
        ancestor = heads[ancestor - 1];
      }
      if (ancestor != head) {
        return false;
      }
    }
    return true;
  }

  private static int span(int[] heads, int word) {
    return Math.abs(heads[word - 1] - word);
  }

  /** Where the oracle ends on a whole tree: at that tree, if the transitions can build it. */
  static Configuration follow(int[] heads, boolean singleRoot) {
    Oracle oracle = new Oracle(heads);
    Configuration state = new Configuration(heads.length, singleRoot);
    for (int allowed = oracle.allowed(state); allowed != 0; allowed = oracle.allowed(state)) {
      Move move = Move.of(Integer.numberOfTrailingZeros(allowed));
      if (move != Move.SHIFT) {
        oracle.attached(state.dependent(move));
      }
      state.apply(move, 0);
    }
    return state;
  }
}
