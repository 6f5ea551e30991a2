package dev.graft.extract;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;

/** The members of coordinations. */
final class Conjuncts {
  /** Longer runs of verbs than this share nothing beyond it, which keeps the work linear. */
  private static final int FARTHEST = 40;

  private Conjuncts() {}

  /** The verbs that are coordinated with one and stand next to it: "sell, rent or lease". */
  static IntList adjacent(Syntax syntax, int verb) {
    IntList verbs = new IntArrayList();
    for (int step = -1; step <= 1; step += 2) {
      int last = verb;
      for (int id = verb + step; Math.abs(id - verb) < FARTHEST; id += step) {
        if (syntax.isVerb(id) && syntax.is(Math.max(id, last), "conj")) {
          verbs.add(id);
          last = id;
        } else if (!isGlue(syntax, id)) {
          break;
        }
      }
    }
    return verbs;
  }

  private static boolean isGlue(Syntax syntax, int id) {
    return syntax.is(id, "cc")
        || syntax.word(id).equals(",")
        || syntax.word(id).equals("/")
        || (syntax.is(id, "advmod") && syntax.head(id) > id);
  }

  /** A noun and the nouns that are coordinated with it; "between A and B" is one phrase. */
  static IntList of(Syntax syntax, int noun) {
    IntList nouns = IntArrayList.of(noun);
    if (syntax.isNominal(noun) && !syntax.marker(noun).equals(English.BETWEEN)) {
      for (int i = 0; i < nouns.size(); i++) {
        nouns.addAll(
            syntax.children(nouns.getInt(i), id -> syntax.is(id, "conj") && syntax.isNominal(id)));
      }
    }
    return nouns;
  }
}
