package dev.graft.workbench;

import dev.graft.pipeline.Model;
import dev.graft.pipeline.Pipeline;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Request;
import dev.graft.text.Column;
import dev.graft.text.Proposition;
import dev.graft.text.Sentence;
import dev.graft.text.Trees;
import dev.graft.workbench.Draft.Field;
import dev.graft.workbench.Draft.Frame;
import dev.graft.workbench.Draft.Role;
import dev.graft.workbench.Draft.Word;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Annotates a draft again around the values that the annotator has fixed. */
final class Reparser {
  private static final Request KEEP = new Request(true, false, false);

  private final boolean tags;
  private final Pipeline syntax;
  private final @Nullable Pipeline roles;

  Reparser(Model model, boolean withRoles) {
    Set<StageKind> stages = EnumSet.of(StageKind.TAG, StageKind.PARSE);
    stages.retainAll(model.stages());
    tags = stages.contains(StageKind.TAG);
    syntax = new Pipeline(model, stages, KEEP, 1);
    roles = withRoles ? new Pipeline(model, Set.of(StageKind.SRL), KEEP, 1) : null;
  }

  /** Fixed heads that form a cycle leave nothing to parse around, so that draft stays as it is. */
  Draft reparse(Draft draft) {
    Sentence given = Answers.constraints(draft);
    if (Trees.wordInCycle(given.heads()) > 0) {
      return draft;
    }
    Sentence parsed = run(syntax, tags ? given : withOwnTags(draft, given));
    Draft fresh = Drafts.proposed(roles == null ? parsed : label(roles, draft, parsed), List.of());
    List<Word> words = new ArrayList<>();
    for (int id = 1; id <= parsed.size(); id++) {
      words.add(merge(draft.word(id), fresh.word(id)));
    }
    List<Frame> frames =
        roles == null
            ? draft.frames()
            : fresh.frames().stream()
                .map(frame -> merge(draft.frame(frame.word()), frame))
                .toList();
    return new Draft(words, frames, draft.corrections(), draft.retokenized());
  }

  /** Without a tagger, the parser reads the tags that came with the pool. */
  private static Sentence withOwnTags(Draft draft, Sentence given) {
    return Answers.constraints(Drafts.accepted(draft, false)).toBuilder()
        .tree(given.heads(), given.column(Column.DEPREL))
        .build();
  }

  /** Finds the predicates, overrules them where the annotator has spoken, and labels the result. */
  private static Sentence label(Pipeline labeller, Draft draft, Sentence parsed) {
    Map<Integer, Proposition> given = new TreeMap<>();
    for (Proposition found : run(labeller, parsed).propositions()) {
      int id = found.predicate();
      if (!draft.word(id).fixed().contains(Field.PREDICATE)) {
        given.put(id, new Proposition(id, Proposition.UNKNOWN, List.of()));
      }
    }
    for (Frame frame : draft.frames()) {
      if (Answers.isVouchedFor(draft, frame)) {
        given.put(frame.word(), Answers.constraints(frame, parsed.size()));
      }
    }
    return run(labeller, parsed.toBuilder().propositions(List.copyOf(given.values())).build());
  }

  private static Sentence run(Pipeline pipeline, Sentence sentence) {
    return pipeline.annotateBatch(List.of(sentence)).get(0);
  }

  /** The pipeline takes a fixed blank for a gap to fill, so fixed values are put back. */
  private static Word merge(Word old, Word fresh) {
    Set<Field> fixed = old.fixed();
    return new Word(
        old.form(),
        (fixed.contains(Field.LEMMA) ? old : fresh).lemma(),
        (fixed.contains(Field.UPOS) ? old : fresh).upos(),
        (fixed.contains(Field.XPOS) ? old : fresh).xpos(),
        (fixed.contains(Field.FEATS) ? old : fresh).feats(),
        (fixed.contains(Field.HEAD) ? old : fresh).head(),
        (fixed.contains(Field.DEPREL) ? old : fresh).deprel(),
        old.misc(),
        old.token(),
        fixed,
        old.asked());
  }

  private static Frame merge(@Nullable Frame old, Frame fresh) {
    if (old == null) {
      return fresh;
    }
    Map<Integer, Role> roles = new TreeMap<>();
    if (!old.closed()) {
      fresh.roles().forEach(role -> roles.put(role.word(), role));
    }
    for (Role role : old.roles()) {
      Role now = fresh.role(role.word());
      String label = role.fixed() ? role.role() : now == null ? Sentence.BLANK : now.role();
      String meaning = now != null && now.role().equals(label) ? now.meaning() : "";
      if (role.fixed() || role.asked()) {
        roles.put(role.word(), new Role(role.word(), label, meaning, role.fixed(), role.asked()));
      }
    }
    return new Frame(
        old.word(),
        fresh.roleset(),
        fresh.meaning(),
        old.fixed(),
        old.asked(),
        old.closed(),
        List.copyOf(roles.values()));
  }
}
