package dev.graft.active;

import dev.graft.pipeline.StageKind;
import dev.graft.pipeline.Unchecked;
import dev.graft.text.Column;
import dev.graft.text.Marks;
import dev.graft.text.Misc;
import dev.graft.text.Proposition;
import dev.graft.text.Roles;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * A selected sentence.
 *
 * @param predicted the sentence as the model annotates it, with confidence and an id
 * @param questions its doubtful decisions, in the order of their words
 * @param reason why it was chosen, as one line
 */
public record Choice(Sentence predicted, List<Question> questions, String reason) {
  public static final String REASON = Marks.SELECTED;
  private static final String ASK_ARC = "AskArc";
  private static final String ASK_ROLE = "AskRole";
  private static final String ASK_ROLESET = "AskRoleset";

  public Choice {
    questions = List.copyOf(questions);
  }

  /** The sentence for correction as a whole, with what the stages wrote marked as unchecked. */
  Sentence whole(Set<StageKind> stages) {
    return marked(start(), stages);
  }

  /**
   * The sentence with only its questions. The columns of the stages are unknown and the guesses are
   * in MISC, so whatever the columns hold later is an answer, however little has been done.
   */
  Sentence partial(Set<StageKind> stages) {
    Sentence blank = start().build();
    for (StageKind kind : stages) {
      blank = kind.learner().blank(blank);
    }
    Sentence.Builder sheet = blank.toBuilder();
    if (stages.contains(StageKind.SRL)) {
      List<Proposition> asked =
          predicted.propositions().stream()
              .filter(p -> questions.stream().anyMatch(q -> q.predicate() == p.predicate()))
              .map(this::unknown)
              .toList();
      sheet.propositions(asked.isEmpty() ? null : asked);
    }
    String[] misc = sheet.build().column(Column.MISC);
    for (Question question : questions) {
      int at = question.place() - 1;
      String guess = question.answer(predicted).replace('|', '_');
      if (question.isArc() || question.isRoleset()) {
        misc[at] = Misc.with(misc[at], question.isArc() ? ASK_ARC : ASK_ROLESET, guess);
      } else {
        String earlier = Misc.get(misc[at], ASK_ROLE);
        String entry = question.predicate() + ":" + guess;
        misc[at] = Misc.with(misc[at], ASK_ROLE, earlier == null ? entry : earlier + "," + entry);
      }
    }
    return marked(sheet.column(Column.MISC, misc), stages);
  }

  private Sentence marked(Sentence.Builder sheet, Set<StageKind> stages) {
    Set<StageKind> all = EnumSet.copyOf(stages);
    all.addAll(Unchecked.stages(predicted));
    return Unchecked.mark(sheet.build(), all);
  }

  /** The pool may itself be an earlier batch. */
  private Sentence.Builder start() {
    return predicted.toBuilder()
        .dropMisc(ASK_ARC)
        .dropMisc(ASK_ROLE)
        .dropMisc(ASK_ROLESET)
        .comment(REASON, reason);
  }

  private Proposition unknown(Proposition proposition) {
    int predicate = proposition.predicate();
    boolean marked =
        new Question(predicate, predicate, 0).answer(predicted).equals(Roles.PREDICATE);
    List<Proposition.Argument> cells = new ArrayList<>();
    for (int id = 1; id <= predicted.size(); id++) {
      cells.add(
          new Proposition.Argument(
              id, marked && id == predicate ? Roles.PREDICATE : Proposition.UNKNOWN));
    }
    return new Proposition(predicate, Proposition.UNKNOWN, cells);
  }
}
