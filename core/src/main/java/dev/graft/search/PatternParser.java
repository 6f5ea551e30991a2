package dev.graft.search;

import dev.graft.search.Clause.Binary;
import dev.graft.search.Clause.Link;
import dev.graft.search.Clause.PairTest;
import dev.graft.search.Clause.Unary;
import dev.graft.search.Clause.WordTest;
import dev.graft.search.Graph.Edge;
import dev.graft.search.TreePattern.Filter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Reads the part of Grew's request syntax that {@code docs/search.md} lists. */
final class PatternParser {
  private static final int LONGEST = 10_000;
  private static final int MOST_NODES = 100;

  private static final Pattern NAME = Pattern.compile("[A-Za-z_](?:[\\w']|-(?=\\w))*+");
  private static final Pattern FEATURE_OF_NODE = Pattern.compile(NAME + "\\.[A-Za-z_]");
  private static final Pattern LAYER = Pattern.compile("__([0-9a-z]+)$");
  private static final Set<String> GREWS_OWN_FEATURES = Set.of("textform", "wordform");

  /** What Grew allows at the start of a clause and Graft does not. */
  private static final List<Map.Entry<Pattern, String>> UNSUPPORTED =
      List.of(
          Map.entry(Pattern.compile(NAME + "\\s*:"), "named edges"),
          Map.entry(Pattern.compile("!?\\s*meta\\."), "constraints on metadata"),
          Map.entry(Pattern.compile("global\\."), "global constraints"),
          Map.entry(Pattern.compile("(length|delta)\\s*\\("), "length and delta"));

  /** A node's name where it stands; a node clause or an edge declares the node. */
  private record Mention(String name, int position, boolean declares) {}

  /**
   * A clause whose nodes have no numbers yet, since a filter may precede the block it refers to.
   */
  private record Draft(
      Mention first, Mention second, BiFunction<Integer, Integer, Clause> clause) {}

  private record FilterDraft(List<Draft> clauses, boolean wanted) {}

  private final Cursor in;
  private final EdgeLabels labels;
  private int nodes;
  private boolean namesRoleset;

  PatternParser(String text) {
    in = new Cursor(text);
    labels = new EdgeLabels(in);
    if (text.length() > LONGEST) {
      throw in.unsupported(LONGEST, "patterns of more than " + LONGEST + " characters");
    }
  }

  /** Grew writes the layered feature {@code Number[psor]} as {@code Number__psor}. */
  static String featureName(String written) {
    return LAYER.matcher(written).replaceFirst("[$1]");
  }

  TreePattern parse() {
    List<Draft> main = new ArrayList<>();
    List<FilterDraft> drafts = new ArrayList<>();
    do {
      int start = in.position();
      String keyword = String.valueOf(in.take(NAME));
      switch (keyword) {
        case "pattern" -> main.addAll(block());
        case "with", "without" -> drafts.add(new FilterDraft(block(), keyword.equals("with")));
        case "global", "commands", "rule" ->
            throw in.unsupported(start, "'" + keyword + "' blocks");
        default ->
            throw in.error(
                start, "expected 'pattern', 'with' or 'without', as in: pattern { V [upos=VERB] }");
      }
    } while (!in.atEnd());
    Map<String, Integer> named = new LinkedHashMap<>();
    Plan plan = Plan.of(numbered(main, named), 0);
    List<Filter> filters = new ArrayList<>();
    for (FilterDraft draft : drafts) {
      List<Clause> clauses = numbered(draft.clauses, new HashMap<>(named));
      filters.add(new Filter(Plan.of(clauses, named.size()), draft.wanted));
    }
    return new TreePattern(
        List.copyOf(named.keySet()), nodes, plan, filters, namesRoleset || labels.namesRole());
  }

  /** Adds the nodes that a block declares to those in scope, and makes its clauses. */
  private List<Clause> numbered(List<Draft> drafts, Map<String, Integer> scope) {
    for (Draft draft : drafts) {
      for (Mention mention : List.of(draft.first, draft.second)) {
        if (mention.declares) {
          scope.computeIfAbsent(mention.name, name -> nodes++);
        }
        if (nodes > MOST_NODES) {
          throw in.unsupported(mention.position, "more than " + MOST_NODES + " nodes");
        }
      }
    }
    return drafts.stream()
        .map(draft -> draft.clause.apply(number(draft.first, scope), number(draft.second, scope)))
        .toList();
  }

  private int number(Mention mention, Map<String, Integer> scope) {
    Integer number = scope.get(mention.name);
    if (number == null) {
      throw in.error(
          mention.position,
          "the node %s is not declared; add '%1$s []' or an edge".formatted(mention.name));
    }
    return number;
  }

  private List<Draft> block() {
    List<Draft> clauses = new ArrayList<>();
    in.expect("{");
    while (!in.take("}")) {
      if (!in.take(";")) {
        clauses.add(clause());
        if (!in.sees(";") && !in.sees("}") && !in.startsLine()) {
          throw in.expected("';' or '}'");
        }
      }
    }
    return clauses;
  }

  private Draft clause() {
    for (Map.Entry<Pattern, String> entry : UNSUPPORTED) {
      if (in.sees(entry.getKey())) {
        throw in.unsupported(in.position(), entry.getValue());
      }
    }
    if (in.take("*")) {
      Predicate<Edge> label = labels.arrow();
      return unary(node(true), (graph, word) -> graph.to(word).stream().anyMatch(label));
    }
    if (in.sees("!") || in.sees(FEATURE_OF_NODE)) {
      return featureClause();
    }
    Mention node = node(true);
    if (in.sees("[")) {
      return unary(node, structures());
    }
    Mention used = new Mention(node.name, node.position, false);
    if (in.take("->>")) {
      return binary(used, node(false), Graph::dominates);
    }
    if (in.sees("-")) {
      return edge(node);
    }
    if (in.take("<<")) {
      return binary(used, node(false), (graph, left, right) -> left < right);
    }
    if (in.sees("><") || in.sees("<>")) {
      throw in.unsupported(in.position(), "constraints on the positions of edges");
    }
    if (in.take("<")) {
      return binary(used, node(false), (graph, left, right) -> left + 1 == right);
    }
    if (in.take(">>")) {
      return binary(used, node(false), (graph, right, left) -> left < right);
    }
    if (in.take(">")) {
      return binary(used, node(false), (graph, right, left) -> left + 1 == right);
    }
    throw in.expected("'[', an arrow, '<' or '<<'");
  }

  private Draft edge(Mention source) {
    Predicate<Edge> label = labels.arrow();
    if (in.take("*")) {
      return unary(source, (graph, word) -> graph.from(word).stream().anyMatch(label));
    }
    return new Draft(source, node(true), (from, to) -> new Link(from, to, label));
  }

  /** {@code [upos=VERB, !Mood]|[upos=AUX]}: all the demands of any one structure. */
  private WordTest structures() {
    List<List<WordTest>> structures = new ArrayList<>();
    do {
      List<WordTest> demands = new ArrayList<>();
      in.expect("[");
      while (!in.take("]")) {
        boolean absent = in.take("!");
        demands.add(test(feature(), Demand.read(in, absent)));
        if (!in.take(",") && !in.sees("]")) {
          throw in.expected("',' or ']'");
        }
      }
      structures.add(demands);
    } while (in.take("|"));
    return WordTest.anyOfAll(structures);
  }

  /** {@code X.lemma = "go"}, {@code !X.Mood} or {@code X.lemma <> Y.lemma}. */
  private Draft featureClause() {
    boolean absent = in.take("!");
    Mention node = node(false);
    in.expect(".");
    String feature = feature();
    boolean equal = !absent && in.take("=");
    if (!equal && (absent || !in.take("<>"))) {
      if (in.sees("<") || in.sees(">")) {
        throw in.unsupported(in.position(), "comparing features by size");
      }
      return unary(node, test(feature, Demand.read(in, absent)));
    }
    if (!in.sees(FEATURE_OF_NODE)) {
      return unary(node, test(feature, Demand.values(in, equal)));
    }
    Mention other = node(false);
    in.expect(".");
    String otherFeature = feature();
    return binary(
        node,
        other,
        (graph, first, second) -> {
          String one = Graph.feature(graph.sentence, first, feature);
          String two = Graph.feature(graph.sentence, second, otherFeature);
          return one != null && two != null && one.equals(two) == equal;
        });
  }

  private String feature() {
    int start = in.position();
    String name = in.expect(NAME, "a feature");
    if (name.startsWith("__") || GREWS_OWN_FEATURES.contains(name)) {
      throw in.unsupported(start, "the feature '" + name + "'");
    }
    namesRoleset |= name.equals("roleset");
    return featureName(name);
  }

  private Mention node(boolean declares) {
    int start = in.position();
    String name = in.expect(NAME, "a node's name");
    if (in.sees("$")) {
      throw in.unsupported(start, "non-injective nodes such as " + name + "$");
    }
    return new Mention(name, start, declares);
  }

  private static WordTest test(String feature, Demand demand) {
    return (graph, word) -> demand.test(Graph.feature(graph.sentence, word, feature));
  }

  private static Draft unary(Mention node, WordTest test) {
    return new Draft(node, node, (number, same) -> new Unary(number, test));
  }

  private static Draft binary(Mention first, Mention second, PairTest test) {
    return new Draft(first, second, (one, other) -> new Binary(one, other, test));
  }
}
