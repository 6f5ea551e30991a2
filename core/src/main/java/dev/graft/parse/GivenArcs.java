package dev.graft.parse;

import dev.graft.math.SpanningTree;
import dev.graft.text.Column;
import dev.graft.text.Confidence;
import dev.graft.text.Sentence;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Makes a parse honour the heads and relations that its input already has. */
public final class GivenArcs {
  private GivenArcs() {}

  /** Chooses the relation of a word whose head had to change. */
  public interface Relabeller {
    String relation(int word, int head);
  }

  /**
   * The sentence with a tree that has every given value, and as much of a parse as agrees with
   * them. A greedy parser that follows the given arcs can still run into a dead end, so this has
   * the last word. Given heads must have no cycle.
   */
  static Sentence complete(
      Sentence sentence,
      int[] parsed,
      String[] relations,
      @Nullable Confidence confidence,
      Relabeller relabeller) {
    int[] given = sentence.heads();
    int[] heads = honours(parsed, given) ? parsed : closestTree(given, parsed);
    for (int id = 1; id <= given.length; id++) {
      boolean moved = heads[id - 1] != parsed[id - 1];
      if (sentence.has(Column.DEPREL, id)) {
        relations[id - 1] = sentence.get(Column.DEPREL, id);
      } else if (moved) {
        relations[id - 1] = relabeller.relation(id, heads[id - 1]);
      }
      if (confidence != null
          && given[id - 1] != Sentence.NO_HEAD
          && sentence.has(Column.DEPREL, id)) {
        confidence.arcs()[id - 1] = 1;
      } else if (confidence != null && moved) {
        confidence.arcs()[id - 1] = 0;
      }
    }
    Sentence.Builder builder = sentence.toBuilder();
    // A tree that was whole has not changed, so its DEPS still hold.
    if (!Arrays.equals(heads, given) || !Arrays.equals(relations, sentence.column(Column.DEPREL))) {
      builder.tree(heads, relations);
    }
    return builder.confidence(confidence).build();
  }

  private static boolean honours(int[] parsed, int[] given) {
    for (int i = 0; i < given.length; i++) {
      if (given[i] != Sentence.NO_HEAD && given[i] != parsed[i]) {
        return false;
      }
    }
    return true;
  }

  /** The given arcs, then the most parsed ones, then short ones; no root is added needlessly. */
  private static int[] closestTree(int[] given, int[] parsed) {
    int size = given.length;
    if (Arrays.stream(given).noneMatch(head -> head == Sentence.NO_HEAD)) {
      return given;
    }
    double[][] scores = new double[size][size + 1];
    for (int i = 0; i < size; i++) {
      for (int head = 1; head <= size; head++) {
        scores[i][head] = -Math.abs(head - i - 1) / (double) size;
      }
      scores[i][0] = -4.0 * size;
      scores[i][parsed[i]] += 2;
      if (given[i] != Sentence.NO_HEAD) {
        scores[i][given[i]] = 16.0 * size;
      }
    }
    return SpanningTree.best(scores, false);
  }
}
