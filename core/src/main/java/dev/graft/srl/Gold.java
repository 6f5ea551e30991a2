package dev.graft.srl;

import dev.graft.text.Proposition;
import dev.graft.text.Roles;
import dev.graft.text.Sentence;
import java.util.List;

/** Reads the labels that a sentence already has. */
final class Gold {
  private Gold() {}

  /** Whether each word, by id, is a predicate. */
  static boolean[] predicates(Sentence sentence) {
    boolean[] predicates = new boolean[sentence.size() + 1];
    sentence.propositions().forEach(proposition -> predicates[proposition.predicate()] = true);
    return predicates;
  }

  /** A word's role as spelt; {@link Sentence#BLANK} if it has none, or only the mark {@code V}. */
  static String role(Proposition proposition, int word) {
    for (Proposition.Argument argument : proposition.arguments()) {
      if (argument.word() == word && !argument.role().equals(Roles.PREDICATE)) {
        return argument.role();
      }
    }
    return Sentence.BLANK;
  }

  /** Whether most of the role columns that hold anything have the mark {@code V}. */
  static boolean marksPredicates(List<Sentence> sentences) {
    int balance = 0;
    for (Sentence sentence : sentences) {
      for (Proposition proposition : sentence.propositions()) {
        if (!proposition.arguments().isEmpty()) {
          balance +=
              proposition.arguments().stream().anyMatch(a -> a.role().equals(Roles.PREDICATE))
                  ? 1
                  : -1;
        }
      }
    }
    return balance > 0;
  }

  /**
   * Whether an empty role column in these sentences is still to be filled in. It is not where other
   * columns show that the corpus has no {@code V}: there it is a predicate without arguments.
   */
  static boolean emptyMeansUnknown(List<Sentence> sentences) {
    return marksPredicates(sentences)
        || sentences.stream()
            .flatMap(sentence -> sentence.propositions().stream())
            .allMatch(proposition -> proposition.arguments().isEmpty());
  }
}
