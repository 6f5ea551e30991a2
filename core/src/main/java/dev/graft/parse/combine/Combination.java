package dev.graft.parse.combine;

import dev.graft.error.Names;
import dev.graft.math.SpanningTree;
import dev.graft.parse.Tree;
import dev.graft.text.Sentence;
import dev.graft.text.Trees;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** A way to make one tree of several parses of a sentence, by their {@link Votes}. */
public enum Combination {
  /**
   * Linear tree combination (Attardi and Dell'Orletta 2009): the tree grows from the root, each
   * time by the best-voted arc on its fringe.
   */
  LINEAR,

  /** The tree with the most votes in all (Sagae and Lavie 2006). */
  SPANNING;

  public static final Combination DEFAULT = SPANNING;

  /** The exact search takes quadratic memory, so the linear one takes over beyond this. */
  private static final int MAX_EXACT_WORDS = 2000;

  private record Arc(int word, int head, double votes) {}

  private static final Comparator<Arc> BEST_FIRST =
      Comparator.comparingDouble((Arc arc) -> -arc.votes)
          .thenComparingInt(Arc::word)
          .thenComparingInt(Arc::head);

  public static Combination named(String name) {
    return Names.choose("method", name, values());
  }

  /**
   * The first parse's sentence with the combined tree. The parses must have the same words, and a
   * head for each; they may have cycles.
   */
  public Sentence combine(List<Sentence> parses, boolean confidence) {
    for (Sentence parse : parses) {
      Parses.requireSameWords(parses.get(0), parse);
      Parses.requireHeads(parse);
    }
    return tree(parses, confidence).onto(parses.get(0), false);
  }

  Tree tree(List<Sentence> parses, boolean confidence) {
    Votes votes = new Votes(parses);
    boolean exact = this == SPANNING && votes.size() <= MAX_EXACT_WORDS;
    return votes.label(exact ? span(votes) : grow(votes), confidence);
  }

  private static int[] span(Votes votes) {
    int size = votes.size();
    boolean singleRoot = votes.singleRoot();
    int[] favourites = new int[size];
    Arrays.setAll(favourites, i -> favourite(votes, i + 1));
    if (Trees.wordInCycle(favourites) == 0 && (!singleRoot || Votes.roots(favourites) == 1)) {
      return favourites;
    }
    double[][] scores = new double[size][size + 1];
    for (int word = 1; word <= size; word++) {
      // An arc that no parse has is the last resort.
      Arrays.fill(scores[word - 1], -2.0 * size * votes.voters());
      for (int voter = 0; voter < votes.voters(); voter++) {
        int head = votes.head(voter, word);
        scores[word - 1][head] = votes.of(word, head);
      }
    }
    return SpanningTree.best(scores, singleRoot);
  }

  private static int favourite(Votes votes, int word) {
    int best = votes.head(0, word);
    for (int voter = 1; voter < votes.voters(); voter++) {
      int head = votes.head(voter, word);
      best = head != best && votes.of(word, head) > votes.of(word, best) ? head : best;
    }
    return best;
  }

  private static int[] grow(Votes votes) {
    int size = votes.size();
    List<List<Arc>> leaving = new ArrayList<>();
    for (int head = 0; head <= size; head++) {
      leaving.add(new ArrayList<>());
    }
    for (int word = 1; word <= size; word++) {
      for (int voter = 0; voter < votes.voters(); voter++) {
        int head = votes.head(voter, word);
        leaving.get(head).add(new Arc(word, head, votes.of(word, head)));
      }
    }
    boolean singleRoot = votes.singleRoot();
    int[] heads = new int[size];
    Arrays.fill(heads, Sentence.NO_HEAD);
    PriorityQueue<Arc> fringe = new PriorityQueue<>(BEST_FIRST);
    fringe.addAll(leaving.get(0));
    // Where a word goes that no vote can place: under the root's one dependent, if there is one.
    int top = 0;
    for (int next = 1; next <= size; ) {
      if (heads[next - 1] != Sentence.NO_HEAD) {
        next++;
        continue;
      }
      Arc arc = fringe.isEmpty() ? new Arc(next, top, 0) : fringe.remove();
      if (arc.head == 0 && top > 0) {
        fringe.add(new Arc(arc.word, top, 0));
      } else if (heads[arc.word - 1] == Sentence.NO_HEAD) {
        heads[arc.word - 1] = arc.head;
        top = arc.head == 0 && singleRoot ? arc.word : top;
        fringe.addAll(leaving.get(arc.word));
      }
    }
    return heads;
  }

  @Override
  public String toString() {
    return Names.of(this);
  }
}
