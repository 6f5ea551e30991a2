package dev.graft.extract;

/** Participles with their agent in front, as in "IL-6-induced phosphorylation". */
final class Compounds {
  private Compounds() {}

  /** The last word of such a participle's agent, or 0 if the word is none. */
  static int agent(Syntax syntax, int id) {
    boolean compound =
        syntax.word(id - 1).equals("-")
            && syntax.isVerb(id)
            && syntax.isPastParticiple(id)
            && syntax.head(id) > id
            && syntax.touchesNext(id - 2)
            && syntax.touchesNext(id - 1)
            && !English.NO_AGENT.contains(syntax.word(id));
    return compound && (syntax.isNominal(id - 2) || syntax.upos(id - 2).equals("X")) ? id - 2 : 0;
  }
}
