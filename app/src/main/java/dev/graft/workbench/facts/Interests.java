package dev.graft.workbench.facts;

import static dev.graft.workbench.draft.Refusals.require;

import dev.graft.error.DataException;
import dev.graft.search.Match;
import dev.graft.search.TreePattern;
import dev.graft.text.Proposition;
import dev.graft.text.Sentence;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Which facts matter to the user: those of some verbs, those that a pattern finds, or with neither,
 * all.
 */
public record Interests(List<String> verbs, String pattern) {
  public static final Interests ALL = new Interests(List.of(), "");

  private static final int MOST_VERBS = 500;

  public Interests {
    require(verbs.size() <= MOST_VERBS, "name at most " + MOST_VERBS + " verbs");
    verbs =
        verbs.stream()
            .map(verb -> verb.strip().toLowerCase(Locale.ROOT))
            .filter(verb -> !verb.isEmpty())
            .distinct()
            .toList();
    pattern = pattern.strip();
    if (!pattern.isEmpty()) {
      TreePattern.parse(pattern);
    }
  }

  /** For each annotated sentence, a test of its facts. */
  public Function<Sentence, Predicate<PlainFact>> test() {
    Predicate<PlainFact> named =
        fact -> verbs.contains(fact.verb()) || verbs.contains(fact.lemma());
    if (pattern.isEmpty()) {
      return sentence -> verbs.isEmpty() ? fact -> true : named;
    }
    TreePattern parsed = TreePattern.parse(pattern);
    return sentence -> {
      Set<Integer> found = predicates(parsed, sentence);
      return named.or(fact -> found.contains(fact.word()));
    };
  }

  /**
   * The predicates that a pattern names, or if it names none, all of a sentence that it matches.
   */
  static Set<Integer> predicates(TreePattern pattern, Sentence sentence) {
    List<Match> matches;
    try {
      matches = pattern.find(sentence);
    } catch (DataException e) {
      // One sentence with too many ways to match must not stop the reading of the pool.
      return Set.of();
    }
    Set<Integer> all =
        sentence.propositions().stream().map(Proposition::predicate).collect(Collectors.toSet());
    Set<Integer> named =
        matches.stream()
            .flatMap(match -> Arrays.stream(match.words()).boxed())
            .filter(all::contains)
            .collect(Collectors.toSet());
    return named.isEmpty() && !matches.isEmpty() ? all : named;
  }
}
