package dev.graft.experiment;

import dev.graft.active.Question;
import dev.graft.pipeline.StageKind;
import dev.graft.text.Column;
import dev.graft.text.Proposition;
import dev.graft.text.Roles;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Hides one stage's gold labels from the selector, and gives out those that it asks for. */
final class SimulatedAnnotator {
  private static final String ID = "sent_id";

  private final StageKind kind;
  private final List<Sentence> gold;
  private final List<Sentence> pool = new ArrayList<>();

  SimulatedAnnotator(StageKind kind, List<Sentence> gold) {
    this.kind = kind;
    this.gold = gold;
    for (Sentence sentence : gold) {
      pool.add(
          kind.learner().blank(sentence).toBuilder()
              .comment(ID, Integer.toString(pool.size()))
              .propositions(null)
              .build());
    }
  }

  /** The sentences without their labels. */
  List<Sentence> pool() {
    return pool;
  }

  /** The gold annotation of a selected sentence. */
  Sentence correct(Sentence selected) {
    return gold.get(Integer.parseInt(Objects.requireNonNull(selected.comment(ID))));
  }

  /** The arcs, or the rolesets and roles, that {@link #correct} gives. */
  int arcs(Sentence selected) {
    return kind == StageKind.PARSE
        ? selected.size()
        : correct(selected).propositions().stream()
            .mapToInt(
                p -> 1 + (int) p.arguments().stream().filter(a -> Roles.isScored(a.role())).count())
            .sum();
  }

  /** A sentence of a partial batch, with the answers to its questions and no others. */
  Sentence answer(Sentence sheet, List<Question> questions) {
    Sentence truth = correct(sheet);
    if (kind == StageKind.PARSE) {
      int[] heads = sheet.heads();
      String[] relations = sheet.column(Column.DEPREL);
      for (Question question : questions) {
        heads[question.word() - 1] = truth.head(question.word());
        relations[question.word() - 1] = truth.get(Column.DEPREL, question.word());
      }
      return sheet.toBuilder().tree(heads, relations).build();
    }
    List<Proposition> propositions = new ArrayList<>();
    for (Proposition open : sheet.propositions()) {
      int predicate = open.predicate();
      String roleset = new Question(predicate, 0, 0).answer(truth);
      if (roleset.equals(Sentence.BLANK)) {
        propositions.add(open);
        continue;
      }
      List<Proposition.Argument> cells = new ArrayList<>();
      for (Proposition.Argument cell : open.arguments()) {
        String role =
            questions.stream()
                .filter(q -> q.predicate() == predicate && q.word() == cell.word())
                .findAny()
                .map(q -> q.answer(truth))
                .orElse(cell.role());
        if (!role.equals(Sentence.BLANK)) {
          cells.add(new Proposition.Argument(cell.word(), role));
        }
      }
      propositions.add(new Proposition(predicate, roleset, cells));
    }
    return sheet.toBuilder().propositions(propositions).build();
  }
}
