package dev.graft;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A predicate with its sense and arguments.
 *
 * @param roleset such as "deny.01", or "?" if nobody has decided it yet
 * @param meaning the roleset's gloss, if the model knows it
 * @param arguments in the order of their head words
 */
public record Frame(
    Word predicate, String roleset, @Nullable String meaning, List<Argument> arguments) {
  public Frame {
    arguments = List.copyOf(arguments);
  }

  /**
   * A role and the words that fill it.
   *
   * @param role such as "ARG0" or "ARGM-TMP"
   * @param meaning what the role is in this roleset, if the model knows it
   * @param head the word that carries the role
   * @param first the first word of the phrase around the head
   * @param last its last word
   * @param text the phrase
   * @param confidence the role's probability, or NaN if that was not asked for
   */
  public record Argument(
      String role,
      @Nullable String meaning,
      Word head,
      Word first,
      Word last,
      String text,
      double confidence) {}
}
