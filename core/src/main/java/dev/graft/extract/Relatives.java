package dev.graft.extract;

/** Finds what a relative pronoun stands for. */
final class Relatives {
  private Relatives() {}

  /** The antecedent of a relative pronoun, and any other word itself. */
  static int resolve(Syntax syntax, int id) {
    if (!syntax.has(id, "PronType", "Rel") && !English.RELATIVES.contains(syntax.word(id))) {
      return id;
    }
    int clause = syntax.head(id);
    while (syntax.is(clause, "conj") || syntax.is(clause, "xcomp") || syntax.is(clause, "ccomp")) {
      clause = syntax.head(clause);
    }
    if (id < clause
        && (syntax.is(clause, "acl:relcl") || syntax.is(clause, "advcl:relcl"))
        && syntax.head(clause) != 0) {
      return syntax.head(clause);
    }
    // Where the parser missed the relative clause, the noun just before is the best guess.
    int before = syntax.word(id - 1).equals(",") ? id - 2 : id - 1;
    return syntax.has(id, "PronType", "Rel") && syntax.isNominal(before) ? before : id;
  }
}
