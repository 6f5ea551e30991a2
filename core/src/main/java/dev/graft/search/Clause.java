package dev.graft.search;

import dev.graft.search.Graph.Edge;
import java.util.List;
import java.util.function.Predicate;

/** A demand on one or two of a pattern's nodes, which are numbered as they first appear. */
sealed interface Clause {
  int first();

  int second();

  /** Whether it holds if its nodes stand for these words. */
  boolean holds(Graph graph, int first, int second);

  interface WordTest {
    boolean test(Graph graph, int word);

    /** Passes a word that passes all the tests of any one list. */
    static WordTest anyOfAll(List<List<WordTest>> lists) {
      return (graph, word) -> {
        for (List<WordTest> tests : lists) {
          int passed = 0;
          while (passed < tests.size() && tests.get(passed).test(graph, word)) {
            passed++;
          }
          if (passed == tests.size()) {
            return true;
          }
        }
        return false;
      };
    }
  }

  interface PairTest {
    boolean test(Graph graph, int first, int second);
  }

  /** A demand on a single node, such as its features. */
  record Unary(int first, WordTest test) implements Clause {
    @Override
    public int second() {
      return first;
    }

    @Override
    public boolean holds(Graph graph, int word, int same) {
      return test.test(graph, word);
    }
  }

  /** A demand such as word order, which does not lead from one node to the other. */
  record Binary(int first, int second, PairTest test) implements Clause {
    @Override
    public boolean holds(Graph graph, int one, int other) {
      return test.test(graph, one, other);
    }
  }

  /** An edge from the first node to the second. */
  record Link(int first, int second, Predicate<Edge> label) implements Clause {
    @Override
    public boolean holds(Graph graph, int source, int target) {
      for (Edge edge : graph.to(target)) {
        if (edge.source() == source && label.test(edge)) {
          return true;
        }
      }
      return false;
    }
  }
}
