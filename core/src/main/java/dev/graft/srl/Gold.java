package dev.graft.srl;

import dev.graft.learn.linear.Chain;
import dev.graft.text.Column;
import dev.graft.text.Misc;
import dev.graft.text.Proposition;
import dev.graft.text.Roles;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reads the labels that a sentence already has. */
final class Gold {
  /** In MISC, for a word of a partly annotated sentence that is known to be no predicate. */
  static final String DENIED = "Predicate=No";

  private Gold() {}

  /** For each word id, 1 if it is a predicate, 0 if it is not, or {@link Chain#UNKNOWN}. */
  static int[] predicates(Sentence sentence) {
    int[] predicates = new int[sentence.size() + 1];
    boolean partial = !sentence.hasRoles() || isPartial(sentence);
    Arrays.setAll(
        predicates, id -> partial && !(id > 0 && isDenied(sentence, id)) ? Chain.UNKNOWN : 0);
    for (Proposition proposition : sentence.propositions()) {
      predicates[proposition.predicate()] = isUnchecked(proposition) ? Chain.UNKNOWN : 1;
    }
    return predicates;
  }

  static boolean isDenied(Sentence sentence, int id) {
    return "No".equals(Misc.get(sentence.get(Column.MISC, id), "Predicate"));
  }

  /** Whether a role is marked unknown, which shows that nobody has checked the whole sentence. */
  private static boolean isPartial(Sentence sentence) {
    return sentence.propositions().stream().anyMatch(Gold::hasUnknownRole);
  }

  /** Whether a proposition is only a question: its roleset and all its roles are unknown. */
  static boolean isUnchecked(Proposition proposition) {
    return proposition.roleset().equals(Proposition.UNKNOWN)
        && hasUnknownRole(proposition)
        && proposition.arguments().stream()
            .allMatch(a -> a.role().equals(Proposition.UNKNOWN) || !Roles.isScored(a.role()));
  }

  /** Whether anybody has decided on a proposition's roles. */
  static boolean teachesRoles(Proposition proposition, boolean emptyMeansUnknown) {
    return proposition.arguments().isEmpty()
        ? !proposition.roleset().equals(Proposition.UNKNOWN) && !emptyMeansUnknown
        : !isUnchecked(proposition);
  }

  private static boolean hasUnknownRole(Proposition proposition) {
    return proposition.arguments().stream().anyMatch(a -> a.role().equals(Proposition.UNKNOWN));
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

  /**
   * The sentence with only the rolesets and roles that a gold one of the same predicates has
   * decided.
   */
  static Sentence decided(Sentence sentence, Sentence gold) {
    List<Proposition> known = new ArrayList<>();
    for (int i = 0; i < gold.propositions().size(); i++) {
      Proposition truth = gold.propositions().get(i);
      Proposition own = sentence.propositions().get(i);
      List<Proposition.Argument> arguments = new ArrayList<>(own.arguments());
      arguments.removeIf(argument -> role(truth, argument.word()).equals(Proposition.UNKNOWN));
      if (!truth.roleset().equals(Proposition.UNKNOWN)) {
        known.add(new Proposition(own.predicate(), own.roleset(), arguments));
      }
    }
    return sentence.toBuilder().propositions(known).build();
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
