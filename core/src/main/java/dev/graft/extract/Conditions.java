package dev.graft.extract;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Finds the clauses and phrases on which an action depends. */
final class Conditions {
  private static final Set<String> RELATIONS = Set.of("advcl", "obl", "parataxis", "conj");

  private Conditions() {}

  /** Adds a clause's conditions to its fillers, in place of any modifier that they were. */
  static void addTo(
      List<Filler> fillers, Syntax syntax, Scopes scopes, int clause, boolean negated) {
    Set<Mention> conditions = new LinkedHashSet<>(scopes.of(clause).conditions());
    IntList verbs = Conjuncts.adjacent(syntax, clause);
    verbs.add(clause);
    for (int verb : verbs) {
      // "Not without consent" is "only with consent".
      for (int id :
          syntax.children(
              verb,
              child ->
                  isCondition(syntax, child)
                      || (negated && syntax.marker(child).equals(English.WITHOUT)))) {
        conditions.add(new Mention(syntax, id));
      }
    }
    int opening = clause == syntax.root() ? beforeList(syntax) : 0;
    if (opening > clause) {
      conditions.add(new Mention(syntax, opening));
    }
    for (Mention condition : conditions) {
      fillers.removeIf(filler -> !filler.isParty() && filler.mention().equals(condition));
      if (fillers.stream().noneMatch(filler -> filler.mention().equals(condition))) {
        fillers.add(Filler.inferred(Phrase.CONDITION, condition));
      }
    }
  }

  /** Whether a dependent of a verb is a condition on it. */
  static boolean isCondition(Syntax syntax, int id) {
    if (!RELATIONS.contains(syntax.relation(id))) {
      return false;
    }
    int start = syntax.start(id);
    if (syntax.word(start).equals(English.PROVIDED)) {
      return isProviso(syntax, start);
    }
    // A coordinated sentence may start with a condition of its own.
    return (syntax.is(id, "advcl") || syntax.is(id, "obl"))
        && English.CONDITIONS.stream().anyMatch(words -> startsWith(syntax, start, words));
  }

  /** Whether this is the "provided" of "provided that", and not the verb. */
  static boolean isProviso(Syntax syntax, int id) {
    return syntax.word(id).equals(English.PROVIDED)
        && syntax.child(
                id,
                child ->
                    child < id
                        && !syntax.is(child, "punct")
                        && !syntax.is(child, "cc")
                        && !syntax.is(child, "advmod"))
            == 0
        && (syntax.is(id, "mark")
            || syntax.child(id, "ccomp") != 0
            || English.RELATIVES.contains(syntax.word(id + 1))
            || syntax.word(id + 1).equals(","));
  }

  /** The "if" of "if the Buyer: (a) ...", where the parser found no clause for it; or 0. */
  private static int beforeList(Syntax syntax) {
    for (int id = 1; id <= syntax.size; id++) {
      if (syntax.upos(id).equals("SCONJ")
          && opensList(syntax, id)
          && !isCondition(syntax, syntax.head(id))) {
        return id;
      }
    }
    return 0;
  }

  private static boolean opensList(Syntax syntax, int id) {
    int colon = id + 1;
    while (colon <= id + LeadIn.SUBJECT_WORDS + 1 && !syntax.word(colon).equals(":")) {
      colon++;
    }
    return syntax.word(colon).equals(":")
        && colon < syntax.size
        && English.CONDITIONS.contains(List.of(syntax.word(id)));
  }

  /** The last word of a condition whose span is only its opening, such as "provided, however". */
  static int end(Syntax syntax, int first, int last) {
    boolean list = opensList(syntax, first) && first == last;
    boolean proviso =
        syntax.word(first).equals(English.PROVIDED)
            && last - first <= 2
            && syntax.child(first, "ccomp") == 0;
    int end = last;
    while (end < syntax.size && (list || (proviso && !syntax.word(end + 1).equals(";")))) {
      end++;
    }
    return end;
  }

  private static boolean startsWith(Syntax syntax, int start, List<String> words) {
    for (int i = 0; i < words.size(); i++) {
      if (!syntax.word(start + i).equals(words.get(i))) {
        return false;
      }
    }
    return true;
  }
}
