package dev.graft.eval;

import dev.graft.text.Proposition;
import dev.graft.text.Sentence;
import java.util.List;

/**
 * The semantic scores of CoNLL-2008 and 2009. Sum sentences with {@link #plus}. A gold sentence
 * that is not annotated for roles is left out.
 *
 * @param predicates predicates in the right place
 * @param senses those that also have the right sense
 * @param unlabelledArguments arguments on the right word of the right predicate
 * @param arguments those that also have the right role
 * @param propositions predicates whose sense and arguments are all right
 */
public record SemanticScores(
    Counts predicates,
    Counts senses,
    Counts unlabelledArguments,
    Counts arguments,
    Counts propositions) {
  public static final SemanticScores ZERO =
      new SemanticScores(Counts.ZERO, Counts.ZERO, Counts.ZERO, Counts.ZERO, Counts.ZERO);

  /** Scores a corpus as CoNLL-2009 does. */
  public static SemanticScores of(List<Sentence> gold, List<Sentence> system) {
    return of(gold, system, Scorer.CONLL_2009);
  }

  public static SemanticScores of(List<Sentence> gold, List<Sentence> system, Scorer scorer) {
    Sizes.check("sentences", gold.size(), system.size());
    SemanticScores sum = ZERO;
    for (int i = 0; i < gold.size(); i++) {
      sum = sum.plus(of(gold.get(i), system.get(i), scorer));
    }
    return sum;
  }

  public static SemanticScores of(Sentence gold, Sentence system, Scorer scorer) {
    Sizes.check("words", gold.size(), system.size());
    if (!gold.hasRoles()) {
      return ZERO;
    }
    SemanticMatcher matcher = new SemanticMatcher(scorer, new Breakdown());
    matcher.addGold(gold, 0);
    for (Proposition proposition : system.propositions()) {
      matcher.addSystem(proposition, id -> id);
    }
    return matcher.scores();
  }

  public SemanticScores plus(SemanticScores other) {
    return new SemanticScores(
        predicates.plus(other.predicates),
        senses.plus(other.senses),
        unlabelledArguments.plus(other.unlabelledArguments),
        arguments.plus(other.arguments),
        propositions.plus(other.propositions));
  }

  /** Senses and roles together: the shared tasks' headline measure. */
  public Counts labelled() {
    return senses.plus(arguments);
  }

  /** The places of predicates and arguments together. */
  public Counts unlabelled() {
    return predicates.plus(unlabelledArguments);
  }
}
