package dev.graft.extract;

/** Tells the words and phrases that deny a clause from those that only look so. */
final class Negation {
  private Negation() {}

  /** Whether a dependent denies its clause: "not", "no longer", "in no event", "without". */
  static boolean denies(Syntax syntax, int id) {
    return switch (syntax.relation(id)) {
      case "mark", "case" -> syntax.word(id).equals(English.WITHOUT) || isNegator(syntax, id);
      case "obl", "nmod" ->
          ((English.OCCASIONS.contains(syntax.word(id))
                      || (syntax.is(id, "obl") && syntax.marker(id).equals(English.TO)))
                  && isNegative(syntax, id))
              || startsWithNegator(syntax, id);
      case "advmod" -> isNegator(syntax, id) || startsWithNegator(syntax, id);
      case "aux", "cc", "dep" -> isNegator(syntax, id);
      default -> false;
    };
  }

  /** Whether "not" goes with an auxiliary, wherever the parser hung it. */
  static boolean follows(Syntax syntax, int auxiliary) {
    return (English.NEGATORS.contains(syntax.word(auxiliary + 1))
            && isNegator(syntax, auxiliary + 1))
        || syntax.child(auxiliary, id -> denies(syntax, id)) != 0;
  }

  /** In "shall not in any way use", a parser may hang "not" on the phrase after it. */
  private static boolean startsWithNegator(Syntax syntax, int id) {
    int start = syntax.start(id);
    return start < id
        && id < syntax.head(id)
        && syntax.isVerb(syntax.head(id))
        && syntax.is(start, "advmod")
        && isNegator(syntax, start);
  }

  /** Whether this is a word such as "not" or "never", and not as in "not only" or "or not". */
  static boolean isNegator(Syntax syntax, int id) {
    String word = syntax.word(id);
    String next = syntax.word(id + 1);
    if (word.equals(English.LONGER)) {
      return syntax.word(id - 1).equals(English.NO) && !next.equals(English.THAN);
    }
    if (word.equals(English.NO)) {
      return next.equals(English.LONGER) && isNegator(syntax, id + 1);
    }
    boolean marked = syntax.has(id, "Polarity", "Neg") || syntax.has(id, "PronType", "Neg");
    return (marked || English.NEGATORS.contains(word))
        && !(English.SCALARS.contains(next) && !word.equals(English.NOR))
        && !(English.COMPARATIVES.contains(next) && syntax.word(id + 2).equals(English.THAN))
        && !isLeftOpen(syntax, id);
  }

  /** "Whether or not", "may or may not". */
  private static boolean isLeftOpen(Syntax syntax, int not) {
    return syntax.word(not - 1).equals(English.OR)
        ? syntax.word(not - 2).equals(English.WHETHER)
        : syntax.word(not - 2).equals(English.OR)
            && syntax.word(not - 3).equals(syntax.word(not - 1));
  }

  /** Whether a noun phrase is such as "no party", "none of them" or "neither A nor B". */
  static boolean isNegative(Syntax syntax, int id) {
    int first = syntax.start(id);
    while (first < id && syntax.is(first, "case")) {
      first++;
    }
    // A parser may hang "no" on the wrong word of a phrase, but it is still the first.
    return English.NEGATIVE_PRONOUNS.contains(syntax.word(id))
        || syntax.has(id, "PronType", "Neg")
        || (first < id && isDeterminer(syntax, first))
        || syntax.child(id, child -> syntax.is(child, "det") && isDeterminer(syntax, child)) != 0
        || syntax.child(id, child -> syntax.is(child, "conj") && followsNor(syntax, child)) != 0;
  }

  private static boolean followsNor(Syntax syntax, int conjunct) {
    return syntax.word(syntax.child(conjunct, "cc")).equals(English.NOR);
  }

  private static boolean isDeterminer(Syntax syntax, int id) {
    return (English.NEGATIVE_DETERMINERS.contains(syntax.word(id))
            || syntax.has(id, "PronType", "Neg"))
        && !syntax.word(id + 1).equals(".")
        && !(syntax.word(id + 2).equals(English.THAN)
            && (English.COMPARATIVES.contains(syntax.word(id + 1))
                || syntax.has(id + 1, "Degree", "Cmp")));
  }
}
