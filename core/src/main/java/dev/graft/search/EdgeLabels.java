package dev.graft.search;

import dev.graft.search.Graph.Edge;
import dev.graft.text.Roles;
import dev.graft.text.Trees;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads an arrow. Only a label or a regular expression finds a role, so that Grew's patterns mean
 * the same in a corpus with roles as in one without.
 */
final class EdgeLabels {
  private static final Pattern PART = Pattern.compile("!|\\w+\\s*(=|<>)");
  private static final Pattern KEY = Pattern.compile("\\w+");

  private final Cursor in;
  private boolean namesRole;

  EdgeLabels(Cursor in) {
    this.in = in;
  }

  /** Whether any arrow so far had one of PropBank's roles. */
  boolean namesRole() {
    return namesRole;
  }

  Predicate<Edge> arrow() {
    Predicate<Edge> dependency = edge -> !edge.role();
    if (in.take("->")) {
      return dependency;
    }
    in.expect("-[");
    Predicate<Edge> label;
    if (in.take("^")) {
      label = dependency.and(labels().negate());
    } else if (in.sees(PART)) {
      label = dependency;
      do {
        label = label.and(part());
      } while (in.take(","));
    } else {
      label = labels();
    }
    in.expect("]->");
    return label;
  }

  private Predicate<Edge> labels() {
    if (Values.seesRegex(in)) {
      Predicate<String> regex = Values.regex(in);
      return edge -> regex.test(edge.label());
    }
    int start = in.position();
    Set<String> labels = Values.alternatives(in, Roles::canonical);
    if (labels.stream().anyMatch(label -> label.startsWith("E:"))) {
      throw in.unsupported(start, "enhanced dependencies");
    }
    namesRole |= labels.stream().anyMatch(label -> Roles.spelling(label) != null);
    return edge -> labels.contains(edge.label());
  }

  /** A demand on {@code 1}, the relation, or on {@code 2}, its subtype. */
  private Predicate<Edge> part() {
    boolean absent = in.take("!");
    int start = in.position();
    String key = in.expect(KEY, "1 or 2");
    Function<String, @Nullable String> part =
        switch (key) {
          case "1" -> Trees::baseRelation;
          case "2" -> label -> label.contains(":") ? label.substring(label.indexOf(':') + 1) : null;
          default -> throw in.unsupported(start, "the edge feature '" + key + "'");
        };
    Demand demand = Demand.read(in, absent);
    return edge -> demand.test(part.apply(edge.label()));
  }
}
