package dev.graft.extract;

import dev.graft.format.columns.ConfidenceMarks;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Pipeline;
import dev.graft.pipeline.Redo;
import dev.graft.pipeline.StageKind;
import dev.graft.pipeline.Unchecked;
import dev.graft.srl.RoleLabeller;
import dev.graft.stage.Request;
import dev.graft.stage.UserRules;
import dev.graft.text.Column;
import dev.graft.text.Marks;
import dev.graft.text.Roles;
import dev.graft.text.Sentence;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;

/** Gives sentences the annotation that facts are read from. Threads may share one. */
public final class Analysis {
  private static final Request FILL_IN = new Request(true, false, true, false);

  private final RoleLabeller labeller;
  private final Pipeline whole;
  private final Pipeline roles;
  private final UserRules rules;
  private final boolean revises;
  private final boolean reparses;

  /** The model must label roles. */
  public Analysis(Model model, int threads) {
    labeller = (RoleLabeller) model.stage(StageKind.SRL);
    rules = model.rules();
    whole = new Pipeline(model, model.stages(), FILL_IN, threads);
    roles = new Pipeline(model, Set.of(StageKind.SRL), FILL_IN, threads);
    // In a scheme of the user's own, most verbs may be no predicates on purpose.
    revises = !Columns.areOwn(labeller.roleNames());
    reparses = revises && model.stages().containsAll(Set.of(StageKind.TAG, StageKind.PARSE));
  }

  public RoleLabeller labeller() {
    return labeller;
  }

  /** The pipeline that reads and tokenizes the input. */
  public Pipeline pipeline() {
    return whole;
  }

  /**
   * Fills in what the sentences lack, and looks again at what a model may have overlooked. What a
   * person has checked stays as it is; only the other sentences come back marked as unchecked.
   */
  public List<Sentence> annotate(List<Sentence> batch) {
    List<Set<StageKind>> predicted = batch.stream().map(Analysis::predicted).toList();
    List<Sentence> given =
        batch.stream().map(Unchecked::accept).map(ConfidenceMarks::read).toList();
    // Even a sentence that has all its roles gains their meanings.
    List<Sentence> kept =
        Redo.some(given, i -> isLabelled(given.get(i)) ? given.get(i) : null, roles::annotateBatch);
    List<Sentence> first =
        Redo.some(kept, i -> isLabelled(given.get(i)) ? null : given.get(i), whole::annotateBatch);
    IntPredicate revisable =
        i ->
            revises
                && predicted.get(i).contains(StageKind.SRL)
                && first.get(i).comment(Marks.REMEMBERED) == null
                && first.get(i).propositions().stream().noneMatch(Columns::hasOwnRoles);
    List<Sentence> second =
        Redo.some(
            first,
            i ->
                reparses && revisable.test(i) && predicted.get(i).contains(StageKind.PARSE)
                    ? HiddenVerbs.marked(first.get(i), labeller)
                    : null,
            whole::annotateBatch);
    List<Sentence> third =
        Redo.some(
            second,
            i -> revisable.test(i) ? Predicates.withMissed(second.get(i), labeller) : null,
            roles::annotateBatch);
    for (int i = 0; i < third.size(); i++) {
      if (revisable.test(i)) {
        third.set(
            i,
            rules.withoutForbidden(third.get(i)).toBuilder()
                .comment(Unchecked.COMMENT, StageKind.SRL.toString())
                .build());
      }
    }
    return third;
  }

  /** Whether a sentence's rows get a confidence. */
  public static boolean hasProbabilities(Sentence sentence) {
    return sentence.confidence() != null
        || sentence.propositions().stream()
            .allMatch(
                found ->
                    found.arguments().stream()
                        .allMatch(
                            argument ->
                                !Roles.isScored(argument.role())
                                    || !Float.isNaN(argument.confidence())));
  }

  /** The stages whose columns a model wrote, or is about to. */
  private static Set<StageKind> predicted(Sentence sentence) {
    Set<StageKind> stages = EnumSet.noneOf(StageKind.class);
    stages.addAll(Unchecked.stages(sentence));
    if (!sentence.hasRoles()) {
      stages.add(StageKind.SRL);
    }
    if (!sentence.has(Column.DEPREL) && !sentence.has(Column.UPOS)) {
      stages.add(StageKind.PARSE);
    }
    return stages;
  }

  private static boolean isLabelled(Sentence sentence) {
    return sentence.hasRoles()
        && Arrays.stream(sentence.heads()).noneMatch(head -> head == Sentence.NO_HEAD);
  }
}
