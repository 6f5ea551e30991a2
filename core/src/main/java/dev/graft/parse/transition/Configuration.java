package dev.graft.parse.transition;

import dev.graft.text.Sentence;
import java.util.Arrays;
import java.util.function.IntPredicate;

/** The state of a parse: a stack with the root at its bottom, the words to come, and the arcs. */
public final class Configuration {
  /** What a position that holds no word gives. */
  public static final int NONE = -1;

  /** The children remembered for each word: the last two attached on either side. */
  public static final int CHILDREN = 4;

  private final int size;
  private final boolean singleRoot;
  private final int[] stack;
  private final int[] heads;
  private final int[] labels;
  private final int[] children;
  private final Move[] moves;
  private int made;
  private int height = 1;
  private int next = 1;

  public Configuration(int size, boolean singleRoot) {
    this.size = size;
    this.singleRoot = singleRoot;
    stack = new int[size + 1];
    heads = new int[size];
    labels = new int[size];
    moves = new Move[2 * size];
    children = new int[CHILDREN * (size + 1)];
    Arrays.fill(heads, Sentence.NO_HEAD);
    Arrays.fill(children, NONE);
  }

  int size() {
    return size;
  }

  boolean isTerminal() {
    return height == 1 && next > size;
  }

  /** The word this far below the focus. */
  public int stack(int depth) {
    return depth < height ? stack[height - 1 - depth] : NONE;
  }

  /** The word this far after the next one. */
  public int buffer(int distance) {
    return next + distance <= size ? next + distance : NONE;
  }

  /** A word's last left, second last left, last right or second last right child, by index. */
  public int child(int word, int index) {
    return word == NONE ? NONE : children[CHILDREN * word + index];
  }

  /** The label of a word that has been attached. */
  public int label(int word) {
    return word == NONE ? NONE : labels[word - 1];
  }

  int[] heads() {
    return heads;
  }

  public int head(Move arc) {
    return stack(arc.left ? 0 : arc.depth);
  }

  public int dependent(Move arc) {
    return stack(arc.left ? arc.depth : 0);
  }

  /**
   * The set of legal moves, which is empty only at the end. With a single root, the root's one
   * dependent is the last word left.
   */
  public int legal() {
    int words = height - 1;
    // Both arcs for each word below the focus, in the order of Move.
    int legal = ((1 << (2 * Math.max(0, Math.min(3, words - 1)))) - 1) << 1;
    if (next <= size) {
      legal |= Move.SHIFT.bit();
    }
    if (singleRoot ? words == 1 && next > size : words >= 1 && words <= 3) {
      legal |= 1 << (2 * words);
    }
    return legal;
  }

  /** The state of this finished parse before it attached the first of some words. */
  Configuration before(IntPredicate words) {
    Configuration state = new Configuration(size, singleRoot);
    for (Move move : moves) {
      int word = move == Move.SHIFT ? NONE : state.dependent(move);
      if (word != NONE && words.test(word)) {
        break;
      }
      state.apply(move, label(word));
    }
    return state;
  }

  void apply(Move move, int label) {
    moves[made++] = move;
    if (move == Move.SHIFT) {
      stack[height++] = next++;
      return;
    }
    int head = head(move);
    int dependent = dependent(move);
    heads[dependent - 1] = head;
    labels[dependent - 1] = label;
    int side = CHILDREN * head + (move.left ? 0 : 2);
    children[side + 1] = children[side];
    children[side] = dependent;
    for (int i = height - 1 - (move.left ? move.depth : 0); i < height - 1; i++) {
      stack[i] = stack[i + 1];
    }
    height--;
  }
}
