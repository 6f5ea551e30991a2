package dev.graft.text;

import dev.graft.text.Proposition.Argument;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An argument as people want to see it: with all its words, and what its role means. */
public record RoleFiller(Argument argument, Span span) {
  /** The arguments, without the marks of the predicate itself. */
  public static List<RoleFiller> of(Sentence sentence, Proposition proposition) {
    List<Span> spans = Span.of(sentence, proposition);
    List<RoleFiller> fillers = new ArrayList<>();
    for (int i = 0; i < spans.size(); i++) {
      Argument argument = proposition.arguments().get(i);
      if (Roles.isScored(argument.role())) {
        fillers.add(new RoleFiller(argument, spans.get(i)));
      }
    }
    return fillers;
  }

  public @Nullable String meaning() {
    return argument.meaning() != null ? argument.meaning() : Roles.modifierMeaning(argument.role());
  }
}
