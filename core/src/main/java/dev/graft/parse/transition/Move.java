package dev.graft.parse.transition;

/**
 * The transitions of DeSR (Attardi 2006). An arc joins the word in focus, on top of the stack, with
 * the first, second or third word below it, and its dependent leaves the stack. Arcs that skip a
 * word are what builds non-projective trees.
 */
public enum Move {
  /** Puts the next word in focus; legal while there is one. */
  SHIFT(0, false),
  /** Makes the word below a dependent of the focus; legal unless that word is the root. */
  LEFT_1(1, true),
  /** Makes the focus a dependent of the word below; for the root, see {@link Configuration}. */
  RIGHT_1(1, false),
  LEFT_2(2, true),
  RIGHT_2(2, false),
  LEFT_3(3, true),
  RIGHT_3(3, false);

  public static final int COUNT = 7;
  private static final Move[] ALL = values();

  /** How far below the focus the other end of the arc is. */
  public final int depth;

  /** Whether the dependent is the left end of the arc. */
  public final boolean left;

  Move(int depth, boolean left) {
    this.depth = depth;
    this.left = left;
  }

  static Move of(int ordinal) {
    return ALL[ordinal];
  }

  /** This move's bit in a set of moves. */
  int bit() {
    return 1 << ordinal();
  }
}
