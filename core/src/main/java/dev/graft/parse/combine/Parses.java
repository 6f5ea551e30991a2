package dev.graft.parse.combine;

import dev.graft.text.Printable;
import dev.graft.text.Sentence;
import dev.graft.text.Trees;

/** Checks on the parses that users bring to a {@link Combination}. */
final class Parses {
  private Parses() {}

  /** Refuses a parse at its first word that is not the reference's. */
  static void requireSameWords(Sentence reference, Sentence parse) {
    for (int id = 1; id <= Math.max(reference.size(), parse.size()); id++) {
      if (id > reference.size()
          || id > parse.size()
          || !parse.form(id).equals(reference.form(id))) {
        throw parse.error(
            Math.min(id, parse.size()),
            "the tokens differ at word %d: this file has %s, but %s:%d has %s"
                .formatted(
                    id,
                    word(parse, id),
                    reference.origin().file(),
                    reference.origin().line(Math.min(id, reference.size())),
                    word(reference, id)));
      }
    }
  }

  private static String word(Sentence sentence, int id) {
    return id > sentence.size() ? "the end of the sentence" : Printable.quote(sentence.form(id));
  }

  /** Refuses a head that is unknown or out of range. */
  static void requireHeads(Sentence parse) {
    for (int id = 1; id <= parse.size(); id++) {
      if (parse.head(id) == Sentence.NO_HEAD) {
        throw parse.error(id, word(parse, id) + " has no HEAD: only whole parses can be combined");
      }
      if (parse.head(id) < 0 || parse.head(id) > parse.size()) {
        Trees.check(parse);
      }
    }
  }
}
