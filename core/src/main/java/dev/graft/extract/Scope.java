package dev.graft.extract;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What holds for a clause, whether its own words say so or those of a clause that governs it.
 *
 * @param negativeSubject whether the subject denies each verb that shares it, as "no party" does
 * @param negated whether the clause is denied, by its subject or otherwise
 * @param modal empty if there is none
 */
record Scope(
    @Nullable Mention subject,
    boolean negativeSubject,
    boolean negated,
    String modal,
    List<Mention> conditions) {
  static final Scope NONE = of(null);

  /** A clause that takes nothing from another but its subject. */
  static Scope of(@Nullable Mention subject) {
    return new Scope(subject, false, false, "", List.of());
  }

  Scope with(boolean negated, String modal) {
    return new Scope(subject, negativeSubject, negated, modal, conditions);
  }

  Scope with(List<Mention> conditions) {
    return new Scope(subject, negativeSubject, negated, modal, conditions);
  }
}
