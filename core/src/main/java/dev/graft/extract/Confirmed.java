package dev.graft.extract;

import dev.graft.text.GivenSpans;
import dev.graft.text.Proposition;
import dev.graft.text.Roles;
import java.util.ArrayList;
import java.util.List;

/** A fact that a person has confirmed as a row of the table. Rules add nothing to it. */
final class Confirmed {
  private Confirmed() {}

  /**
   * The arguments that the person marked.
   *
   * @param found by the rules, of which only those in a lead-in stay: nobody could mark them
   */
  static List<Filler> fillers(Syntax syntax, Proposition proposition, List<Filler> found) {
    List<Filler> fillers = new ArrayList<>();
    for (Proposition.Argument argument : proposition.arguments()) {
      if (GivenSpans.of(syntax.sentence, proposition.predicate(), argument.word()) != null) {
        String role = Roles.canonical(argument.role());
        fillers.add(
            new Filler(
                syntax,
                argument,
                role.equals(Phrase.CONDITION_ROLE) ? Phrase.CONDITION : role,
                false));
      }
    }
    List<String> taken = fillers.stream().filter(Filler::isParty).map(Filler::role).toList();
    found.stream()
        .filter(own -> own.syntax() != syntax && !taken.contains(own.role()))
        .forEach(fillers::add);
    return fillers;
  }
}
