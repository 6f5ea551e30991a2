package dev.graft.network;

import dev.graft.learn.neural.Steps;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Groups a batch's sentences into the runs that are encoded together. */
public final class Runs {
  /** Enough words for efficient products, and few enough to stay in cache. */
  private static final int WORDS = 256;

  private Runs() {}

  /** Runs of the indices of the sentences that are no longer than the limit, longest first. */
  public static List<List<Integer>> of(List<Sentence> batch, int maxWords) {
    List<Integer> order = new ArrayList<>();
    for (int i = 0; i < batch.size(); i++) {
      if (batch.get(i).size() <= maxWords) {
        order.add(i);
      }
    }
    order.sort(Comparator.comparingInt(i -> -batch.get(i).size()));
    return Steps.split(order, i -> batch.get(i).size(), WORDS);
  }
}
