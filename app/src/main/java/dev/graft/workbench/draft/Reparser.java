package dev.graft.workbench.draft;

import dev.graft.pipeline.Model;
import dev.graft.pipeline.Pipeline;
import dev.graft.pipeline.SpanTrees;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Request;
import dev.graft.text.GivenSpans;
import dev.graft.text.Proposition;
import dev.graft.text.Sentence;
import dev.graft.text.Trees;
import dev.graft.workbench.draft.Draft.Field;
import dev.graft.workbench.draft.Draft.Frame;
import dev.graft.workbench.draft.Draft.Role;
import dev.graft.workbench.draft.Draft.Word;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Annotates a draft again around the fixed values, and marks what that changes. */
public final class Reparser {
  private static final Request KEEP = new Request(true, false, false);

  private final Model model;
  private final boolean tags;
  private final SpanTrees syntax;
  private final @Nullable Pipeline roles;

  public Reparser(Model model, boolean withRoles) {
    this.model = model;
    tags = model.stages().contains(StageKind.TAG);
    syntax = new SpanTrees(model);
    roles = withRoles ? new Pipeline(model, Set.of(StageKind.SRL), KEEP, 1) : null;
  }

  /** Fixed heads that form a cycle leave nothing to parse around, so that draft stays as it is. */
  public Draft reparse(Draft draft) {
    Sentence given = Answers.constraints(draft);
    if (Trees.wordInCycle(given.heads()) > 0) {
      return draft;
    }
    // The stages run one by one, and share one pass of the encoder.
    Sentence encoded = model.encode(List.of(tags ? given : withOwnTags(draft, given)), 1).get(0);
    Sentence parsed =
        GivenSpans.drop(syntax.parse(List.of(Answers.withRoles(encoded, draft))).get(0).toBuilder())
            .propositions(null)
            .build();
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
    Draft merged = draft.with(words, frames);
    return merged.withMarks(Mark.after(draft, merged));
  }

  /** Without a tagger, the parser reads the tags that came with the pool. */
  private static Sentence withOwnTags(Draft draft, Sentence given) {
    Sentence.Builder tagged = given.toBuilder();
    Drafts.TAGS.forEach(
        (field, column) ->
            tagged.column(
                column,
                draft.words().stream().map(word -> word.get(field)).toArray(String[]::new)));
    return tagged.build();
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
    Word merged = old;
    for (Field field : EnumSet.complementOf(EnumSet.of(Field.PREDICATE))) {
      merged = old.isFixed(field) ? merged : merged.with(field, fresh.get(field));
    }
    return merged;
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
        roles.put(role.word(), role.with(label, meaning, role.fixed()));
      }
    }
    return new Frame(
        old.word(),
        fresh.roleset(),
        fresh.meaning(),
        old.fixed(),
        old.asked(),
        old.closed(),
        List.copyOf(roles.values()),
        old.polarity());
  }
}
