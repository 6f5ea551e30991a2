package dev.graft.search;

import dev.graft.search.Clause.Link;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The order in which to bind the nodes of one block of a pattern.
 *
 * @param given the clauses on nodes that are bound before the block starts
 */
record Plan(List<Clause> given, List<Step> steps) {
  /**
   * The binding of one node.
   *
   * @param via an edge to a bound node, which leaves few words to try
   * @param own the clauses on this node alone
   * @param shared those between it and a bound node
   */
  record Step(int node, @Nullable Link via, List<Clause> own, List<Clause> shared) {}

  /**
   * Follows edges wherever it can, and otherwise starts at the node with the most demands. The
   * nodes below {@code outer} are bound already.
   */
  static Plan of(List<Clause> clauses, int outer) {
    BitSet bound = new BitSet();
    bound.set(0, outer);
    BitSet free = nodes(clauses);
    free.andNot(bound);
    List<Step> steps = new ArrayList<>();
    while (!free.isEmpty()) {
      Step next =
          free.stream()
              .mapToObj(node -> step(node, clauses, bound))
              .max(
                  Comparator.comparing((Step step) -> step.via != null)
                      .thenComparing(step -> step.own.size() + step.shared.size()))
              .orElseThrow();
      steps.add(next);
      bound.set(next.node);
      free.clear(next.node);
    }
    return new Plan(
        clauses.stream().filter(c -> c.first() < outer && c.second() < outer).toList(), steps);
  }

  private static BitSet nodes(List<Clause> clauses) {
    BitSet nodes = new BitSet();
    for (Clause clause : clauses) {
      nodes.set(clause.first());
      nodes.set(clause.second());
    }
    return nodes;
  }

  private static Step step(int node, List<Clause> clauses, BitSet bound) {
    Link via = null;
    List<Clause> own = new ArrayList<>();
    List<Clause> shared = new ArrayList<>();
    for (Clause clause : clauses) {
      int other = clause.first() == node ? clause.second() : clause.first();
      if (clause.first() != node && clause.second() != node) {
        continue;
      }
      if (other == node) {
        own.add(clause);
      } else if (bound.get(other) && via == null && clause instanceof Link link) {
        via = link;
      } else if (bound.get(other)) {
        shared.add(clause);
      }
    }
    return new Step(node, via, own, shared);
  }
}
