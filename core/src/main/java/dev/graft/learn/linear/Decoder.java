package dev.graft.learn.linear;

/** A way to label chains, with the loss that trains it. */
public interface Decoder extends Loss<Chain> {
  /** The best label for each position. Gold labels are ignored. */
  int[] decode(Chain chain, Weights weights);
}
