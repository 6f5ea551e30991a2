package dev.graft.srl;

import dev.graft.Toy;
import dev.graft.text.Column;
import dev.graft.text.GivenSpans;
import dev.graft.text.Proposition;
import dev.graft.text.Proposition.Argument;
import dev.graft.text.Sentence;
import dev.graft.text.Span;
import java.util.List;

/** The toy treebank with roles. An object's span has no determiner, unlike its subtree. */
public final class ToyRoles {
  private ToyRoles() {}

  public static List<Sentence> treebank(int count, long seed) {
    return Toy.treebank(count, seed, "obj").stream().map(ToyRoles::labelled).toList();
  }

  private static Sentence labelled(Sentence tree) {
    String[] misc = tree.column(Column.MISC);
    misc[1] = GivenSpans.with(misc[1], 3, new Span(1, 2));
    misc[4] = GivenSpans.with(misc[4], 3, new Span(5, 5));
    List<Argument> arguments =
        List.of(new Argument(2, "ARG0"), new Argument(3, "V"), new Argument(5, "ARG1"));
    return tree.toBuilder()
        .column(Column.MISC, misc)
        .propositions(List.of(new Proposition(3, tree.form(3) + ".01", arguments)))
        .build();
  }
}
