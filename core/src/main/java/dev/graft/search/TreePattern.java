package dev.graft.search;

import dev.graft.error.UsageException;
import dev.graft.text.Printable;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.BooleanSupplier;

/** A request in Grew's syntax, ready to be matched. Threads may share one. */
public final class TreePattern {
  /** A {@code with} block, which is wanted, or a {@code without} block. */
  record Filter(Plan plan, boolean wanted) {}

  private final List<String> names;
  private final int nodes;
  private final Plan plan;
  private final List<Filter> filters;
  private final boolean needsRoles;

  /** The named nodes are the first of all the nodes; the others belong to filters. */
  TreePattern(List<String> names, int nodes, Plan plan, List<Filter> filters, boolean needsRoles) {
    this.names = List.copyOf(names);
    this.nodes = nodes;
    this.plan = plan;
    this.filters = filters;
    this.needsRoles = needsRoles;
  }

  /**
   * Reads a pattern.
   *
   * @throws UsageException with the line and column of what is wrong or not supported
   */
  public static TreePattern parse(String text) {
    return new PatternParser(text).parse();
  }

  /** The nodes of the {@code pattern} blocks, in the order in which they first appear. */
  public List<String> names() {
    return names;
  }

  /** Whether it names a PropBank role or a roleset. */
  public boolean needsRoles() {
    return needsRoles;
  }

  /** The key that is written as in {@code V.lemma}. */
  public Match.Key key(String text) {
    int dot = text.indexOf('.');
    int node = dot < 0 ? -1 : names.indexOf(text.substring(0, dot));
    if (node < 0 || !text.substring(dot + 1).matches("[\\w-]+")) {
      throw new UsageException(
          Printable.quote(text)
              + " is not a node and a feature, as in X.lemma; the pattern's nodes are "
              + names);
    }
    return new Match.Key(node, PatternParser.featureName(text.substring(dot + 1)));
  }

  /**
   * Whether the sentence has a match.
   *
   * @throws dev.graft.error.DataException if the search takes too many steps
   */
  public boolean matches(Sentence sentence) {
    return find(new Backtracking(sentence, nodes), () -> true);
  }

  /** All the matches, in the order of their words. It fails as {@link #matches} does. */
  public List<Match> find(Sentence sentence) {
    Backtracking search = new Backtracking(sentence, nodes);
    List<Match> matches = new ArrayList<>();
    find(
        search,
        () -> {
          matches.add(new Match(sentence, names, Arrays.copyOf(search.words, names.size())));
          return false;
        });
    matches.sort(Comparator.comparing(Match::words, Arrays::compare));
    return matches;
  }

  private boolean find(Backtracking search, BooleanSupplier enough) {
    return search.find(plan, () -> passes(search) && enough.getAsBoolean());
  }

  private boolean passes(Backtracking search) {
    for (Filter filter : filters) {
      if (search.find(filter.plan, () -> true) != filter.wanted) {
        return false;
      }
    }
    return true;
  }
}
