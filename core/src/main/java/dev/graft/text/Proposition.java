package dev.graft.text;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A predicate with its sense and arguments.
 *
 * @param predicate the predicate's word id
 * @param roleset such as {@code deny.01}, or {@link #UNKNOWN}
 * @param arguments in word order; a word that is not listed has no role. Marks of the predicate
 *     itself ({@code V}, {@code C-V}) are listed where the source had them.
 * @param meaning the roleset's gloss, such as "turn down, reject", if one is known
 * @param decisions how sure a labeller was of its choices, if it was asked; no file holds them
 */
public record Proposition(
    int predicate,
    String roleset,
    List<Argument> arguments,
    @Nullable String meaning,
    List<Decision> decisions) {
  /** A roleset or role that nobody has decided yet; in a role column {@code _} means no role. */
  public static final String UNKNOWN = "?";

  public Proposition {
    arguments = List.copyOf(arguments);
    decisions = List.copyOf(decisions);
  }

  public Proposition(
      int predicate, String roleset, List<Argument> arguments, @Nullable String meaning) {
    this(predicate, roleset, arguments, meaning, List.of());
  }

  public Proposition(int predicate, String roleset, List<Argument> arguments) {
    this(predicate, roleset, arguments, null);
  }

  /**
   * A labeller's choice of a word's role, which may be none, or of the roleset.
   *
   * @param word the word's id, or 0 for the roleset
   * @param probability that of the choice made
   * @param rival that of the best other choice
   */
  public record Decision(int word, float probability, float rival) {}

  /**
   * The head word of an argument, and its role as the source spelt it.
   *
   * @param confidence the role's probability, or NaN if there is none
   * @param meaning what the role is in this roleset, such as "denier", if that is known
   */
  public record Argument(int word, String role, float confidence, @Nullable String meaning) {
    public Argument(int word, String role, float confidence) {
      this(word, role, confidence, null);
    }

    public Argument(int word, String role) {
      this(word, role, Float.NaN);
    }
  }
}
