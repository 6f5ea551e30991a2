package dev.graft.extract;

import dev.graft.error.UsageException;
import java.util.Collection;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Which facts are wanted. An empty set or a null allows any.
 *
 * @param predicates lemmas such as "pay", which also find "payment", or rolesets such as "pay.01"
 * @param modals in which {@link #NO_MODAL} stands for none
 */
public record FactFilter(
    Set<String> predicates, Set<String> modals, @Nullable Boolean negated, double minConfidence) {
  public static final String NO_MODAL = "none";
  public static final FactFilter ALL = new FactFilter(Set.of(), Set.of(), null, 0);

  public FactFilter {
    predicates = lowerCase(predicates);
    modals = lowerCase(modals);
    if (!(minConfidence >= 0 && minConfidence <= 1)) {
      throw new UsageException("the least confidence must be from 0 to 1, not " + minConfidence);
    }
  }

  /** The value of {@code negated} for a command's two switches. */
  public static @Nullable Boolean polarity(boolean negated, boolean affirmed) {
    if (negated && affirmed) {
      throw new UsageException(
          "--negated and --affirmed exclude each other; neither gives all rows");
    }
    return (negated || affirmed) ? negated : null;
  }

  private static Set<String> lowerCase(Collection<String> words) {
    return words.stream()
        .map(word -> word.strip().toLowerCase(Locale.ROOT))
        .collect(Collectors.toUnmodifiableSet());
  }

  /** A fact without a confidence passes only if none is asked for. */
  public boolean accepts(Row fact) {
    return (predicates.isEmpty() || hasPredicate(fact))
        && (modals.isEmpty() || modals.contains(fact.modal().isEmpty() ? NO_MODAL : fact.modal()))
        && (negated == null || negated == fact.negated())
        && (minConfidence == 0 || fact.confidence() >= minConfidence);
  }

  private boolean hasPredicate(Row fact) {
    String roleset = fact.roleset().toLowerCase(Locale.ROOT);
    return predicates.contains(fact.lemma())
        || predicates.contains(roleset)
        || predicates.contains(roleset.substring(0, Math.max(0, roleset.lastIndexOf('.'))));
  }
}
