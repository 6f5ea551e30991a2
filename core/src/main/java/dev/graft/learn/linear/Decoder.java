package dev.graft.learn.linear;

/** A way to label chains, with the loss that trains it. */
public interface Decoder extends Loss<Chain> {
  /** The best label for each position. Gold labels are ignored. */
  int[] decode(Chain chain, Weights weights);

  /** How far the label that a path gives a position is ahead of the next best. */
  float margin(Chain chain, Weights weights, int[] path, int position);
}
