package dev.graft.workbench.draft;

import static dev.graft.workbench.draft.Refusals.require;

import dev.graft.workbench.draft.Draft.Field;
import dev.graft.workbench.draft.Draft.Word;
import dev.graft.workbench.draft.Operation.Edit;

/** Edits of a word's arc and tags. */
final class WordEdits {
  private WordEdits() {}

  /** Attaches a word. A relation that is not fixed is left to the parser. */
  record SetHead(int word, int head) implements Edit {
    @Override
    public Draft apply(Draft draft, LabelScheme scheme) {
      require(head != word, "a word cannot be its own head");
      require(head >= 0 && head <= draft.words().size(), "the head is out of range");
      Word old = draft.word(word);
      Word attached = old.withHead(head).fixing(Field.HEAD);
      if (!scheme.fits(head, old.deprel())) {
        attached = attached.releasing(Field.DEPREL);
      }
      return untangled(draft, scheme).with(word, attached).correctedIf(old.head() != head);
    }

    /** Hands back to the parser any arc that could not stand in a tree beside the new one. */
    private Draft untangled(Draft draft, LabelScheme scheme) {
      Draft rest = draft;
      for (int id = 1; head == 0 && scheme.singleRoot() && id <= draft.words().size(); id++) {
        rest = draft.word(id).head() == 0 ? rest.with(id, draft.word(id).detached()) : rest;
      }
      int above = head;
      for (int steps = 0; above > 0 && above != word && steps < draft.words().size(); steps++) {
        above = draft.word(above).isFixed(Field.HEAD) ? draft.word(above).head() : 0;
      }
      return above == word ? rest.with(head, draft.word(head).detached()) : rest;
    }
  }

  /** Fixes a relation, with the head that the annotator saw it under. */
  record SetArc(int word, int head, String deprel) implements Edit {
    @Override
    public Draft apply(Draft draft, LabelScheme scheme) {
      LabelScheme.checkLabel(deprel);
      return fix(new SetHead(word, head).apply(draft, scheme), word, Field.DEPREL, deprel);
    }
  }

  record SetTag(int word, Field field, String value) implements Edit {
    @Override
    public Draft apply(Draft draft, LabelScheme scheme) {
      require(Drafts.TAGS.containsKey(field), "only a lemma, UPOS, XPOS or features is a tag");
      LabelScheme.checkText(value);
      String tag = field == Field.FEATS ? scheme.features(value) : value;
      if (field != Field.LEMMA) {
        LabelScheme.checkLabel(tag);
      }
      return fix(draft, word, field, tag);
    }
  }

  private static Draft fix(Draft draft, int id, Field field, String value) {
    Word old = draft.word(id);
    return draft
        .with(id, old.with(field, value).fixing(field))
        .correctedIf(!old.get(field).equals(value));
  }
}
