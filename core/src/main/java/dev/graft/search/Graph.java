package dev.graft.search;

import dev.graft.text.Column;
import dev.graft.text.Misc;
import dev.graft.text.Proposition;
import dev.graft.text.Proposition.Argument;
import dev.graft.text.Roles;
import dev.graft.text.Sentence;
import dev.graft.text.Trees;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A sentence as Grew sees it: node 0 is the anchor, from which the root's edge starts. */
final class Graph {
  /** A dependency, or a role from its predicate to the head of its argument. */
  record Edge(int source, int target, String label, boolean role) {}

  final Sentence sentence;
  private final List<List<Edge>> outgoing;
  private final List<List<Edge>> incoming;
  private boolean linked;
  private int @Nullable [] forest;

  Graph(Sentence sentence) {
    this.sentence = sentence;
    outgoing = new ArrayList<>(Collections.nCopies(nodes(), List.of()));
    incoming = new ArrayList<>(outgoing);
  }

  int nodes() {
    return sentence.size() + 1;
  }

  List<Edge> from(int node) {
    link();
    return outgoing.get(node);
  }

  List<Edge> to(int node) {
    link();
    return incoming.get(node);
  }

  /** Whether a chain of one or more dependencies leads from one node to the other. */
  boolean dominates(int ancestor, int node) {
    if (forest == null) {
      forest = Trees.forest(sentence);
    }
    for (int id = node; id > 0; id = forest[id - 1]) {
      if (sentence.head(id) == ancestor) {
        return true;
      }
    }
    return false;
  }

  /** Waits until an edge is asked for, since most sentences fail on their words. */
  private void link() {
    if (linked) {
      return;
    }
    linked = true;
    for (int id = 1; id < nodes(); id++) {
      int head = sentence.head(id);
      if (head >= 0 && head < nodes()) {
        add(new Edge(head, id, sentence.get(Column.DEPREL, id), false));
      }
    }
    for (Proposition proposition : sentence.propositions()) {
      for (Argument argument : proposition.arguments()) {
        String role = Roles.canonical(argument.role());
        if (!role.equals(Roles.PREDICATE) && !role.equals(Proposition.UNKNOWN)) {
          add(new Edge(proposition.predicate(), argument.word(), role, true));
        }
      }
    }
  }

  private void add(Edge edge) {
    add(outgoing, edge.source, edge);
    add(incoming, edge.target, edge);
  }

  private static void add(List<List<Edge>> lists, int node, Edge edge) {
    if (lists.get(node).isEmpty()) {
      lists.set(node, new ArrayList<>());
    }
    lists.get(node).add(edge);
  }

  /** A node's value of a feature, or null if it has none. */
  static @Nullable String feature(Sentence sentence, int node, String name) {
    if (node == 0) {
      return name.equals("form") ? "__0__" : null;
    }
    return switch (name) {
      case "form" -> sentence.form(node);
      case "lemma" -> column(sentence, node, Column.LEMMA);
      case "upos" -> column(sentence, node, Column.UPOS);
      case "xpos" -> column(sentence, node, Column.XPOS);
      case "deprel" -> column(sentence, node, Column.DEPREL);
      case "roleset" -> roleset(sentence, node);
      default -> {
        String value = Misc.get(sentence.get(Column.FEATS, node), name);
        yield value != null ? value : Misc.get(sentence.get(Column.MISC, node), name);
      }
    };
  }

  private static @Nullable String column(Sentence sentence, int node, Column column) {
    return sentence.has(column, node) ? sentence.get(column, node) : null;
  }

  private static @Nullable String roleset(Sentence sentence, int node) {
    for (Proposition proposition : sentence.propositions()) {
      if (proposition.predicate() == node) {
        return proposition.roleset();
      }
    }
    return null;
  }
}
