package dev.graft.workbench.draft;

import static dev.graft.text.Proposition.UNKNOWN;
import static dev.graft.workbench.draft.Refusals.require;

import dev.graft.text.Sentence;
import dev.graft.workbench.draft.Draft.Field;
import dev.graft.workbench.draft.Draft.Frame;
import dev.graft.workbench.draft.Draft.Role;
import dev.graft.workbench.draft.Operation.Edit;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Edits of predicates and their roles. */
final class RoleEdits {
  private RoleEdits() {}

  record SetPredicate(int word, boolean on) implements Edit {
    @Override
    public Draft apply(Draft draft, LabelScheme scheme) {
      return draft
          .with(word, draft.word(word).fixing(Field.PREDICATE))
          .withFrame(word, on ? frame(draft, word) : null)
          .correctedIf(on != (draft.frame(word) != null));
    }
  }

  record SetRoleset(int word, String roleset) implements Edit {
    @Override
    public Draft apply(Draft draft, LabelScheme scheme) {
      LabelScheme.checkLabel(roleset);
      require(
          !roleset.equals(Sentence.BLANK) && !roleset.equals(UNKNOWN),
          "a predicate needs a roleset; if the word is no predicate, unmake it");
      Frame old = frame(draft, word);
      return draft
          .withFrame(
              word,
              new Frame(
                  word, roleset, "", true, old.asked(), old.closed(), old.roles(), old.polarity()))
          .correctedIf(!old.roleset().equals(roleset));
    }
  }

  /** Gives a word its role, which is {@code _} for none. */
  record SetRole(int predicate, int word, String role) implements Edit {
    @Override
    public Draft apply(Draft draft, LabelScheme scheme) {
      LabelScheme.checkLabel(role);
      require(!role.equals(UNKNOWN), draft.name(word) + " needs a role, or _ for none");
      Frame frame = frame(draft, predicate);
      Role old = frame.role(word);
      // Its roles no longer all have spans, so the rules for a table of facts apply again.
      Frame open =
          new Frame(
              predicate,
              frame.roleset(),
              frame.meaning(),
              frame.fixed(),
              frame.asked() && frame.polarity() == null,
              frame.closed(),
              frame.roles(),
              null);
      Stream<Role> roles =
          Stream.concat(
              frame.roles().stream().filter(other -> other.word() != word),
              Stream.of(
                  new Role(
                      word,
                      role,
                      "",
                      true,
                      old != null && old.asked(),
                      old == null || role.equals(Sentence.BLANK) ? null : old.span())));
      return draft
          .withFrame(predicate, open.at(predicate, roles))
          .correctedIf(!frame.label(word).equals(role));
    }
  }

  /** A word's frame, or a new one: a parse may have dropped the one that the annotator saw. */
  private static Frame frame(Draft draft, int id) {
    require(id >= 1 && id <= draft.words().size(), "the predicate is out of range");
    return Objects.requireNonNullElse(
        draft.frame(id), new Frame(id, UNKNOWN, "", false, false, false, List.of(), null));
  }
}
