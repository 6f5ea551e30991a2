package dev.graft.search;

import dev.graft.search.Clause.Link;
import dev.graft.search.Graph.Edge;
import dev.graft.search.Plan.Step;
import dev.graft.text.Sentence;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.function.BooleanSupplier;

/** The search for a pattern's nodes in one sentence. No two nodes get the same word. */
final class Backtracking {
  /** Matching a graph is NP-complete; with this limit, time is linear in the input. */
  static final int STEPS_PER_WORD = 10_000;

  /** The word that each bound node stands for. */
  final int[] words;

  private final Graph graph;
  private final boolean[] taken;

  /** For each node, the words that meet its own clauses, once they are needed. */
  private final IntList[] candidates;

  private long stepsLeft;

  Backtracking(Sentence sentence, int nodes) {
    graph = new Graph(sentence);
    words = new int[nodes];
    taken = new boolean[graph.nodes()];
    candidates = new IntList[nodes];
    stepsLeft = (long) STEPS_PER_WORD * graph.nodes();
  }

  /** Calls {@code enough} for each binding of a block's nodes, and tells if it ever said so. */
  boolean find(Plan plan, BooleanSupplier enough) {
    return hold(plan.given()) && bind(plan.steps(), 0, enough);
  }

  private boolean bind(List<Step> steps, int depth, BooleanSupplier enough) {
    if (depth == steps.size()) {
      return enough.getAsBoolean();
    }
    Step step = steps.get(depth);
    Link via = step.via();
    IntList choices = via == null ? candidates(step) : neighbours(step, via);
    for (int i = 0; i < choices.size(); i++) {
      spend();
      int word = choices.getInt(i);
      words[step.node()] = word;
      if (!taken[word] && hold(step.shared())) {
        taken[word] = true;
        boolean done = bind(steps, depth + 1, enough);
        taken[word] = false;
        if (done) {
          return true;
        }
      }
    }
    return false;
  }

  private IntList candidates(Step step) {
    if (candidates[step.node()] == null) {
      IntList fitting = new IntArrayList();
      for (int word = 0; word < graph.nodes(); word++) {
        if (fits(step, word)) {
          fitting.add(word);
        }
      }
      candidates[step.node()] = fitting;
    }
    return candidates[step.node()];
  }

  private IntList neighbours(Step step, Link via) {
    boolean down = via.second() == step.node();
    IntList found = new IntArrayList();
    for (Edge edge : down ? graph.from(words[via.first()]) : graph.to(words[via.second()])) {
      spend();
      int word = down ? edge.target() : edge.source();
      // A dependency and a role may join the same two words.
      if (via.label().test(edge) && !found.contains(word) && fits(step, word)) {
        found.add(word);
      }
    }
    return found;
  }

  private boolean fits(Step step, int word) {
    words[step.node()] = word;
    return hold(step.own());
  }

  private boolean hold(List<Clause> clauses) {
    for (Clause clause : clauses) {
      spend();
      if (!clause.holds(graph, words[clause.first()], words[clause.second()])) {
        return false;
      }
    }
    return true;
  }

  private void spend() {
    if (--stepsLeft < 0) {
      throw graph.sentence.error(
          0,
          "the pattern takes more than "
              + STEPS_PER_WORD
              + " steps a word here; join its nodes by edges, or give them features");
    }
  }
}
