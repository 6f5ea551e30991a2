package dev.graft.extract;

import org.jspecify.annotations.Nullable;

/**
 * An argument as a person would write it.
 *
 * @param role in PropBank's long spelling, or the model's own name, or {@link #CONDITION}
 * @param text its words, without any citation or list marker among them
 * @param head where its head word starts; like the other offsets, in code points
 * @param sentence the id of the lead-in that it stands in, if that is not the predicate's sentence
 */
public record Phrase(
    String role, String text, long start, long end, long head, @Nullable String sentence) {
  public static final String CONDITION = "condition";

  /** The role under which PropBank has conditions, and a confirmed fact has nothing else. */
  public static final String CONDITION_ROLE = "ARGM-ADV";
}
