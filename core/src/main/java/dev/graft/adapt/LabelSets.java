package dev.graft.adapt;

import dev.graft.learn.Progress;
import dev.graft.parse.Parser;
import dev.graft.pipeline.Memory;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.StageKind;
import dev.graft.srl.RoleLabeller;
import dev.graft.stage.Stage;
import dev.graft.tag.Tagger;
import dev.graft.text.Column;
import dev.graft.text.Roles;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Keeps one output from mixing the label sets of two domains. */
public final class LabelSets {
  private LabelSets() {}

  /**
   * A model whose every domain, and whose memory, has given up the label sets that an adaptation
   * has replaced. Another tag set is laid over each tagger; other relations or roles need the new
   * stage.
   */
  public static Model unified(
      Model model, Model prior, Model adapted, Set<StageKind> kinds, Progress progress) {
    Model whole = model;
    Memory memory = model.memory();
    for (StageKind kind : kinds) {
      Stage learnt = adapted.stage(kind);
      Stage old = prior.stage(kind);
      if (learnt instanceof Tagger tagger) {
        whole = whole.map(kind, own -> ((Tagger) own).withTagSetsOf(tagger));
        for (Column column : List.of(Column.UPOS, Column.XPOS, Column.FEATS)) {
          memory = tagger.hasOtherSet((Tagger) old, column) ? memory.without(column) : memory;
        }
      } else if (!labels(learnt).containsAll(labels(old))) {
        progress.note(kind + ": the model now has other labels, and uses those for all text");
        // Later stages have learnt to read the new labels.
        whole = whole.sharing(adapted, EnumSet.range(kind, StageKind.SRL));
        memory = memory.without(kind);
      }
    }
    return whole.with(memory);
  }

  private static List<String> labels(Stage stage) {
    if (stage instanceof RoleLabeller labeller) {
      return labeller.roleNames().stream().map(Roles::canonical).toList();
    }
    return stage instanceof Parser parser ? parser.relations() : List.of();
  }
}
