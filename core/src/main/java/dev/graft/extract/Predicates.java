package dev.graft.extract;

import dev.graft.srl.RoleLabeller;
import dev.graft.text.Proposition;
import dev.graft.text.Proposition.Argument;
import dev.graft.text.Roles;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which words are predicates worth a row, and in which clause each one stands. */
final class Predicates {
  /** Under these and the next, a predicate's modal and negation are its dependents, as in UD. */
  private static final Set<String> PHRASES =
      Set.of("amod", "obj", "obl", "nsubj", "nmod", "compound");

  private static final Set<String> CLAUSES =
      Set.of("root", "conj", "parataxis", "ccomp", "xcomp", "advcl", "acl", "csubj");

  private static final String LIGHT = ".LV";

  private Predicates() {}

  /**
   * Whether a predicate only serves another: an auxiliary, a light verb, the "be" of "be liable".
   */
  static boolean isEmpty(Syntax syntax, Proposition proposition) {
    int id = proposition.predicate();
    int served =
        syntax.is(id, "cop") && !syntax.isNominal(syntax.head(id))
            ? syntax.head(id)
            : word(proposition, Participants.TRUE_PREDICATE);
    return syntax.is(id, "aux")
        || English.AUXILIARIES.contains(proposition.roleset())
        || syntax.proposition(served) != null
        || syntax.asides().contains(id)
        || Conditions.isProviso(syntax, id);
  }

  /** The word that heads a predicate's clause: itself, its light verb, or a copula's complement. */
  static int clause(Syntax syntax, Proposition proposition) {
    int id = proposition.predicate();
    Proposition above = syntax.proposition(syntax.head(id));
    if (above != null && word(above, Participants.TRUE_PREDICATE) == id) {
      return above.predicate();
    }
    int light = word(proposition, Participants.LIGHT_VERB);
    return syntax.clause(light != 0 ? light : id);
  }

  /** The labeller's word counts only in other schemes: it spreads "not" too far and too little. */
  static boolean negated(Syntax syntax, Scopes scopes, Proposition proposition) {
    int clause = clause(syntax, proposition);
    int marked = word(proposition, "ARGM-NEG");
    return scopes.negated(clause)
        || scopes.negated(syntax.clause(proposition.predicate()))
        || (marked != 0 && !isUniversal(syntax, clause) && Negation.isNegator(syntax, marked));
  }

  /** A modal that is not English is known only from the labeller. */
  static String modal(Syntax syntax, Scopes scopes, Proposition proposition) {
    int clause = clause(syntax, proposition);
    int marked = word(proposition, "ARGM-MOD");
    boolean foreign =
        syntax.head(marked) == clause && syntax.is(marked, "aux") && scopes.modal(marked).isEmpty();
    String modal = scopes.of(clause).modal();
    return modal.isEmpty() && (foreign || !isUniversal(syntax, clause))
        ? syntax.lemma(marked)
        : modal;
  }

  private static boolean isUniversal(Syntax syntax, int id) {
    return CLAUSES.contains(syntax.relation(id)) || PHRASES.contains(syntax.relation(id));
  }

  private static int word(Proposition proposition, String role) {
    for (Argument argument : proposition.arguments()) {
      if (Roles.canonical(argument.role()).equals(role)) {
        return argument.word();
      }
    }
    return 0;
  }

  /**
   * The sentence with the predicates that the labeller missed or wrongly took for light verbs, as
   * yet without roles; or null.
   */
  static @Nullable Sentence withMissed(Sentence sentence, RoleLabeller labeller) {
    Syntax syntax = new Syntax(sentence);
    List<Proposition> propositions = new ArrayList<>(sentence.propositions());
    propositions.replaceAll(found -> full(syntax, found, labeller));
    for (int id = 1; id <= syntax.size; id++) {
      if (syntax.proposition(id) == null && isPredicate(syntax, id)) {
        propositions.add(new Proposition(id, Proposition.UNKNOWN, List.of()));
      }
    }
    if (propositions.equals(sentence.propositions())) {
      return null;
    }
    propositions.sort(Comparator.comparingInt(Proposition::predicate));
    return sentence.toBuilder().propositions(propositions).build();
  }

  /** A verb that is too full to be light gets its first other sense. */
  private static Proposition full(Syntax syntax, Proposition found, RoleLabeller labeller) {
    int id = found.predicate();
    if (!found.roleset().endsWith(LIGHT) || English.LIGHT_VERBS.contains(syntax.lemma(id))) {
      return found;
    }
    return labeller.rolesets(syntax.sentence, id).stream()
        .map(roleset -> roleset.id())
        .filter(roleset -> roleset.startsWith(syntax.lemma(id) + ".") && !roleset.endsWith(LIGHT))
        .findFirst()
        .map(roleset -> new Proposition(id, roleset, List.of()))
        .orElse(found);
  }

  private static boolean isPredicate(Syntax syntax, int id) {
    if (syntax.isVerb(id)) {
      return CLAUSES.contains(syntax.relation(id)) || Compounds.agent(syntax, id) != 0;
    }
    return syntax.upos(id).equals("NOUN")
        && Participants.agentOfNoun(syntax, id) != 0
        && English.ACTION_NOUN.matcher(syntax.lemma(id)).matches();
  }
}
