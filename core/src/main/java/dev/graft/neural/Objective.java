package dev.graft.neural;

import java.util.List;
import java.util.function.Supplier;

/**
 * A head with what it is to learn.
 *
 * @param loss makes the scratch space of one thread
 */
public record Objective(Layer head, Supplier<Loss> loss) {
  /** A head's way from vectors to gradients. */
  public interface Loss {
    /** Returns the loss on a shard, and adds its gradients to the shard's. */
    double accumulate(Shard shard);
  }

  /**
   * One thread's part of a mini-batch.
   *
   * @param examples the places of its sentences in the training data, longest first
   * @param dVectors the gradient of their vectors, which all heads add to
   */
  public record Shard(
      List<Integer> examples,
      Vectors vectors,
      Dropout dropout,
      float[] dVectors,
      Gradients gradients) {}
}
