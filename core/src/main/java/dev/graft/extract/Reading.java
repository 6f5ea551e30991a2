package dev.graft.extract;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;

/**
 * The fillers of one row.
 *
 * @param others the conjuncts that other rows have instead
 */
record Reading(List<Filler> fillers, List<Filler> others, boolean negated) {
  /** The rows multiply with each coordination, so one that would pass this number stays whole. */
  private static final int MOST_ROWS = 1000;

  /** A choice for each combination of the parties' conjuncts. */
  List<Reading> split() {
    List<Reading> choices = List.of(this);
    for (Filler filler : fillers) {
      IntList conjuncts = Conjuncts.of(filler.syntax(), filler.word());
      if (filler.isParty()
          && conjuncts.size() > 1
          && choices.size() * conjuncts.size() <= MOST_ROWS) {
        List<Filler> each =
            conjuncts
                .intStream()
                .mapToObj(id -> Filler.inferred(filler.role(), new Mention(filler.syntax(), id)))
                .toList();
        choices =
            choices.stream()
                .flatMap(reading -> each.stream().map(chosen -> reading.with(filler, chosen, each)))
                .toList();
      }
    }
    return choices;
  }

  private Reading with(Filler whole, Filler chosen, List<Filler> conjuncts) {
    List<Filler> own = new ArrayList<>(fillers);
    own.set(own.indexOf(whole), chosen);
    List<Filler> rest = new ArrayList<>(others);
    conjuncts.stream().filter(other -> !other.equals(chosen)).forEach(rest::add);
    // As in "binds A but not B".
    Syntax syntax = chosen.syntax();
    boolean excepted =
        chosen.word() != whole.word()
            && syntax.child(
                    chosen.word(),
                    id -> !syntax.word(id).equals(English.NOR) && Negation.isNegator(syntax, id))
                != 0;
    return new Reading(own, rest, negated || excepted);
  }
}
