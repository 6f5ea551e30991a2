package dev.graft.workbench.draft;

import static dev.graft.text.Proposition.UNKNOWN;
import static dev.graft.text.Sentence.BLANK;
import static dev.graft.workbench.draft.Refusals.require;

import dev.graft.extract.Columns;
import dev.graft.extract.Phrase;
import dev.graft.pipeline.SpanTrees;
import dev.graft.text.Column;
import dev.graft.text.Printable;
import dev.graft.text.Roles;
import dev.graft.text.Sentence;
import dev.graft.text.Span;
import dev.graft.workbench.draft.Draft.Frame;
import dev.graft.workbench.draft.Draft.Polarity;
import dev.graft.workbench.draft.Draft.Role;
import dev.graft.workbench.draft.Draft.Word;
import dev.graft.workbench.draft.Operation.Edit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Edits of a whole fact, by somebody who sees its words and none of its syntax. */
final class FactEdits {
  /** The word classes of the modals, negations and connectives that a fact does not show. */
  private static final Set<String> UNSEEN = Set.of("AUX", "PART", "ADV", "INTJ", "CCONJ");

  private FactEdits() {}

  /** Hands a word's fact back to the model. */
  record ForgetFact(int word) implements Edit {
    @Override
    public Draft apply(Draft draft, LabelScheme scheme) {
      return draft
          .with(word, draft.word(word).releasing(Draft.Field.PREDICATE))
          .withFrame(word, null);
    }
  }

  /** Gives a fact another sense, under which the model finds its parts anew. */
  record SetMeaning(int word, String roleset) implements Edit {
    @Override
    public Draft apply(Draft draft, LabelScheme scheme) {
      checkRoleset(roleset);
      return draft
          .with(word, draft.word(word).fixing(Draft.Field.PREDICATE))
          .withFrame(word, new Frame(word, roleset, "", true, true, false, List.of(), null))
          .correctedIf(true);
    }
  }

  private static void checkRoleset(String roleset) {
    LabelScheme.checkLabel(roleset);
    require(!roleset.equals(BLANK) && !roleset.equals(UNKNOWN), "the fact needs a meaning");
  }

  /** An argument as the annotator marked it. */
  record Highlight(String role, int first, int last) {}

  /**
   * Fixes a fact as it is shown.
   *
   * @param confirmed whether the annotator is done with it
   * @param changed whether this differs from what was shown before
   */
  record SetFact(
      int word,
      String roleset,
      boolean negated,
      List<Highlight> parts,
      boolean confirmed,
      boolean changed)
      implements Edit {
    @Override
    public Draft apply(Draft draft, LabelScheme scheme) {
      Word predicate = draft.word(word);
      checkRoleset(roleset);
      Sentence tree =
          Sentence.of(draft.words().stream().map(Word::form).toArray(String[]::new))
              .heads(draft.heads())
              .column(
                  Column.DEPREL, draft.words().stream().map(Word::deprel).toArray(String[]::new))
              .build();
      Map<Integer, Role> roles = new HashMap<>();
      for (Highlight part : parts) {
        Span span = new Span(part.first, part.last);
        require(
            part.first > 0 && part.first <= part.last && part.last <= tree.size(),
            "a part of the fact is out of range");
        int head = SpanTrees.head(tree, span);
        Role role = new Role(head, label(part.role, scheme), "", true, false, span);
        require(roles.put(head, role) == null, "two parts of the fact share " + draft.name(head));
      }
      Frame old = draft.frame(word);
      for (int id = 1; id <= tree.size(); id++) {
        roles.computeIfAbsent(id, other -> unmarked(draft, old, other));
      }
      Polarity polarity = negated ? Polarity.NEGATED : Polarity.AFFIRMED;
      Frame frame = new Frame(word, roleset, "", true, !confirmed, false, List.of(), polarity);
      return draft
          .with(word, predicate.fixing(Draft.Field.PREDICATE))
          .withFrame(word, frame.at(word, roles.values().stream()))
          .correctedIf(changed);
    }

    /** The role of a word that heads no part; null if it may be one that facts do not show. */
    private @Nullable Role unmarked(Draft draft, @Nullable Frame old, int id) {
      Role before = old == null ? null : old.role(id);
      Role none = new Role(id, BLANK, "", true, false, null);
      if (before != null && !before.role().equals(BLANK)) {
        String role = Roles.canonical(before.role());
        boolean hidden =
            Columns.of(role) == null
                && !(role.equals(Phrase.CONDITION_ROLE) && before.span() != null);
        // What the tree editor or an import has settled stays.
        if (hidden && before.fixed()) {
          return before;
        }
        return id == word || (hidden && !isMarked(id)) ? null : none;
      }
      boolean settled = old != null && (old.closed() || (before != null && before.fixed()));
      return !settled && (id == word || (UNSEEN.contains(draft.word(id).upos()) && !isMarked(id)))
          ? null
          : none;
    }

    private boolean isMarked(int id) {
      return parts.stream().anyMatch(part -> part.first <= id && id <= part.last);
    }

    private static String label(String role, LabelScheme scheme) {
      LabelScheme.checkLabel(role);
      require(
          Roles.isScored(role) && !role.equals(BLANK) && !role.equals(UNKNOWN),
          Printable.quote(role) + " cannot be the name of a role");
      return scheme.spelt(role.equals(Phrase.CONDITION) ? Phrase.CONDITION_ROLE : role);
    }
  }
}
