package dev.graft.extract;

import dev.graft.text.Proposition.Argument;
import dev.graft.text.Roles;

/**
 * An argument in its sentence, which for a lead-in's subject is not the predicate's.
 *
 * @param inferred whether a rule found it, and not the labeller
 */
record Filler(Syntax syntax, Argument argument, String role, boolean inferred) {
  Filler(Syntax syntax, Argument argument, boolean inferred) {
    this(syntax, argument, Roles.base(Roles.canonical(argument.role())), inferred);
  }

  static Filler inferred(String role, Mention mention) {
    return new Filler(mention.syntax(), new Argument(mention.word(), role), true);
  }

  /** Whether it has a numbered role, or one of the user's own. */
  boolean isParty() {
    return !role().startsWith("ARGM") && !role().equals(Phrase.CONDITION);
  }

  int word() {
    return argument.word();
  }

  Mention mention() {
    return new Mention(syntax, word());
  }
}
