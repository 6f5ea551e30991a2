package dev.graft.neural;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * Where the items of several sequences lie among the rows of a matrix: all first items, then all
 * second items, and so on. A recurrent layer then takes one step of every sequence in one product.
 */
final class Steps {
  private final int[] starts;

  /** Lays out sequences of these lengths, longest first. */
  public Steps(int[] lengths) {
    starts = new int[lengths[0] + 2];
    int active = lengths.length;
    for (int step = 0; step <= lengths[0]; step++) {
      while (active > 0 && lengths[active - 1] <= step) {
        active--;
      }
      starts[step + 1] = starts[step] + active;
    }
  }

  /** Cuts sequences into runs of about this total length, in their order. */
  public static <E> List<List<E>> split(List<E> sequences, ToIntFunction<E> length, int total) {
    List<List<E>> runs = new ArrayList<>();
    int from = 0;
    int items = 0;
    for (int to = 1; to <= sequences.size(); to++) {
      int last = length.applyAsInt(sequences.get(to - 1));
      items += last;
      // Products take four rows at a time, so end on a multiple of four if one is near.
      boolean even = (to - from) % 4 == 0 && items + 2 * last > total;
      if (even || items >= 2 * total || to == sequences.size()) {
        runs.add(sequences.subList(from, to));
        from = to;
        items = 0;
      }
    }
    return runs;
  }

  public int row(int sequence, int step) {
    return starts[step] + sequence;
  }

  public int rows() {
    return starts[starts.length - 1];
  }

  /** The length of the longest sequence. */
  int count() {
    return starts.length - 2;
  }

  /** How many sequences have this step, which may be one outside at either end. */
  int active(int step) {
    return step < 0 ? 0 : starts[step + 1] - starts[step];
  }
}
