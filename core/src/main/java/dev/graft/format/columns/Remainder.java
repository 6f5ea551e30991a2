package dev.graft.format.columns;

import dev.graft.text.Column;
import dev.graft.text.ExtraColumn;
import dev.graft.text.Marks;
import dev.graft.text.MultiwordToken;
import dev.graft.text.Proposition;
import dev.graft.text.Roles;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parts of a sentence for which a tokenized format has no place. */
public final class Remainder {
  private final List<String> parts = new ArrayList<>();

  /** A null target is JSON Lines, which lacks only other formats' own columns. */
  public Remainder(@Nullable Dialect target, Sentence sentence) {
    parts.addAll(ofOwnColumns(target, sentence));
    if (target != null) {
      addColumns(target.layout, sentence);
      addStructure(target.layout, sentence);
    }
  }

  /** The lost ones of the columns that only the sentence's source format has. */
  public static List<String> ofOwnColumns(@Nullable Dialect target, Sentence sentence) {
    List<String> lost = new ArrayList<>();
    for (ExtraColumn extra : sentence.extraColumns()) {
      boolean held =
          ConlluPlus.owns(extra)
              ? target == Dialect.CONLLUP
              : target != null && extra.name().startsWith(target.layout.title());
      if (!held && saysMore(extra, sentence)) {
        lost.add(extra.name());
      }
    }
    return lost;
  }

  /** Whether a column has a value that the sentence does not have anyway. */
  private static boolean saysMore(ExtraColumn extra, Sentence sentence) {
    if (ConlluPlus.owns(extra)) {
      return ConlluPlus.saysMore(extra);
    }
    String[] derived = Layout.field(extra.name()).derive(sentence);
    for (int i = 0; i < derived.length; i++) {
      if (!extra.values()[i].equals(Sentence.BLANK) && !extra.values()[i].equals(derived[i])) {
        return true;
      }
    }
    return false;
  }

  private void addColumns(Layout layout, Sentence sentence) {
    for (Column column : Column.values()) {
      boolean held = false;
      for (Field field : layout.fields()) {
        held |= field.isRead() && field.column() == column;
      }
      // A layout with one tag column takes UPOS where there is no XPOS.
      held |= column == Column.UPOS && !sentence.has(Column.XPOS);
      note(!held && sentence.has(column), column.name());
    }
  }

  private void addStructure(Layout layout, Sentence sentence) {
    List<Proposition> propositions = sentence.propositions();
    boolean comments = ColumnRenderer.keepsComments(layout, sentence);
    boolean marked = sentence.comment(Marks.UNCHECKED) != null;
    note(!comments && sentence.comments().size() > (marked ? 1 : 0), "comments");

    boolean ranges = layout.isUniversal() || layout == Layout.CONLL08;
    note(!ranges && !sentence.multiwordTokens().isEmpty(), "multiword tokens");
    boolean rangeMisc = false;
    for (MultiwordToken token : sentence.multiwordTokens()) {
      rangeMisc |= !token.misc().equals(Sentence.BLANK);
    }
    note(ranges && rangeMisc && layout != Layout.CONLLU, "MISC of multiword tokens");
    note(!layout.isUniversal() && !sentence.emptyNodes().isEmpty(), "empty nodes");
    note(!layout.hasRoles() && !propositions.isEmpty(), "predicates and roles");
    boolean sharedTask = layout.hasRoles() && !layout.isUniversal();
    note(
        sharedTask && !sentence.hasRoles(),
        "that roles are not annotated, which reads as no predicates");
    note(
        sharedTask
            && propositions.stream()
                .flatMap(p -> p.arguments().stream())
                .anyMatch(a -> a.role().equals(Roles.PREDICATE_PART)),
        "the further words of predicates");
    note(
        layout != Layout.CONLLU
            && (sentence.confidence() != null || ConfidenceMarks.hasRoleConfidence(sentence)),
        "confidence");
    note(sentence.hasOffsets(), "offsets");
    boolean meanings = false;
    for (Proposition proposition : propositions) {
      meanings |= proposition.meaning() != null;
    }
    note(meanings, "meanings of rolesets");
  }

  private void note(boolean lost, String what) {
    if (lost) {
      parts.add(what);
    }
  }

  /** What messages call them. */
  public List<String> parts() {
    return parts;
  }
}
