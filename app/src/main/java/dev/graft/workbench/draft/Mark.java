package dev.graft.workbench.draft;

import dev.graft.workbench.draft.Draft.Field;
import dev.graft.workbench.draft.Draft.Frame;
import dev.graft.workbench.draft.Draft.Role;
import dev.graft.workbench.draft.Draft.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A value that the model changed after an edit, which the annotator has to read again.
 *
 * @param predicate that of a role, and otherwise 0
 */
public record Mark(Kind kind, int word, int predicate) {
  /** What changed. {@code PREDICATE} is whether the word is one. */
  public enum Kind {
    ARC(Field.HEAD, Field.DEPREL),
    LEMMA(Field.LEMMA),
    UPOS(Field.UPOS),
    XPOS(Field.XPOS),
    FEATS(Field.FEATS),
    PREDICATE,
    ROLESET,
    ROLE;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<Field> fields;

    Kind(Field... fields) {
      this.fields = List.of(fields);
    }
  }

  /** The marks add up, since a parse may spoil what has been read, until their values are fixed. */
  static List<Mark> after(Draft before, Draft parsed) {
    List<Mark> marks = new ArrayList<>(before.marks());
    for (int id = 1; id <= parsed.words().size(); id++) {
      Word old = before.word(id);
      Word now = parsed.word(id);
      for (Kind kind : Kind.values()) {
        if (kind.fields.stream().anyMatch(field -> !old.get(field).equals(now.get(field)))) {
          marks.add(new Mark(kind, id, 0));
        }
      }
      marks.addAll(ofFrame(id, before.frame(id), parsed.frame(id)));
    }
    return marks.stream().distinct().filter(mark -> mark.isOpen(parsed)).toList();
  }

  private static List<Mark> ofFrame(int id, @Nullable Frame old, @Nullable Frame now) {
    if (old == null || now == null) {
      return old == null && now == null ? List.of() : List.of(new Mark(Kind.PREDICATE, id, 0));
    }
    List<Mark> marks = new ArrayList<>();
    if (!old.roleset().equals(now.roleset())) {
      marks.add(new Mark(Kind.ROLESET, id, 0));
    }
    Stream.concat(old.roles().stream(), now.roles().stream())
        .filter(role -> role.word() != id && !old.label(role.word()).equals(now.label(role.word())))
        .forEach(role -> marks.add(new Mark(Kind.ROLE, role.word(), id)));
    return marks;
  }

  private boolean isOpen(Draft draft) {
    Frame frame = draft.frame(kind == Kind.ROLE ? predicate : word);
    Role role = frame == null ? null : frame.role(word);
    return switch (kind) {
      case PREDICATE ->
          frame == null
              ? !draft.word(word).isFixed(Field.PREDICATE)
              : !Answers.isVouchedFor(draft, frame);
      case ROLESET -> frame != null && !frame.fixed();
      case ROLE -> frame != null && (role == null || !role.fixed());
      default -> !draft.word(word).fixed().containsAll(kind.fields);
    };
  }

  Stream<Mark> renumbered(IntUnaryOperator newId) {
    Mark moved =
        new Mark(kind, newId.applyAsInt(word), predicate == 0 ? 0 : newId.applyAsInt(predicate));
    boolean gone = moved.word == 0 || (predicate > 0 && moved.predicate == 0);
    return gone ? Stream.empty() : Stream.of(moved);
  }
}
