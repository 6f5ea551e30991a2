package dev.graft.text;

import java.util.List;

/**
 * A predicate with its sense and arguments.
 *
 * @param predicate the predicate's word id
 * @param roleset such as {@code deny.01}, or {@link #UNKNOWN}
 * @param arguments in word order; a word that is not listed has no role. Marks of the predicate
 *     itself ({@code V}, {@code C-V}) are listed where the source had them.
 */
public record Proposition(int predicate, String roleset, List<Argument> arguments) {
  /** A roleset or role that nobody has decided yet; in a role column {@code _} means no role. */
  public static final String UNKNOWN = "?";

  public Proposition {
    arguments = List.copyOf(arguments);
  }

  /**
   * The head word of an argument, and its role as the source spelt it.
   *
   * @param confidence the role's probability, or NaN if there is none
   */
  public record Argument(int word, String role, float confidence) {
    public Argument(int word, String role) {
      this(word, role, Float.NaN);
    }
  }
}
