package dev.graft.workbench.draft;

import static dev.graft.workbench.draft.Refusals.require;

import dev.graft.eval.Judgement;
import dev.graft.workbench.draft.Draft.Field;
import dev.graft.workbench.draft.Draft.Word;

/** Takes one of another annotator's decisions into a draft of the same words. */
public final class Adoption {
  private Adoption() {}

  public static Draft of(
      Draft mine, Draft theirs, Judgement.Kind kind, int id, LabelScheme scheme) {
    require(
        mine.words().stream()
            .map(Word::form)
            .toList()
            .equals(theirs.words().stream().map(Word::form).toList()),
        "the words of this sentence have changed since");
    return switch (kind) {
      case ARC -> withArc(mine, theirs, id, scheme).withCorrections(mine.corrections() + 1);
      case PROPOSITION ->
          mine.with(id, mine.word(id).fixing(Field.PREDICATE))
              .withFrame(id, theirs.frame(id))
              .correctedIf(true);
      default -> {
        Field field = Field.valueOf(kind.name());
        yield new WordEdits.SetTag(id, field, theirs.word(id).get(field)).apply(mine, scheme);
      }
    };
  }

  /** An arc that turns a part of the tree round brings along the others that it displaces. */
  private static Draft withArc(Draft mine, Draft theirs, int id, LabelScheme scheme) {
    Word other = theirs.word(id);
    Operation.Edit edit =
        other.isFixed(Field.DEPREL)
            ? new WordEdits.SetArc(id, other.head(), other.deprel())
            : new WordEdits.SetHead(id, other.head());
    Draft draft = edit.apply(mine, scheme);
    for (int word = 1; word <= mine.words().size(); word++) {
      boolean lost = mine.word(word).isFixed(Field.HEAD) && !draft.word(word).isFixed(Field.HEAD);
      if (lost && theirs.word(word).isFixed(Field.HEAD)) {
        draft = withArc(draft, theirs, word, scheme);
      }
    }
    return draft;
  }
}
