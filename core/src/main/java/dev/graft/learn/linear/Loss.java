package dev.graft.learn.linear;

/** All that the learner knows of a structure: a convex loss on one example, and its slope. */
public interface Loss<X> {
  /** Returns an example's loss, and adds the direction in which it falls to {@code update}. */
  double evaluate(X example, Weights weights, Update update);

  /** The loss alone. */
  default double value(X example, Weights weights) {
    return evaluate(example, weights, new Update());
  }
}
