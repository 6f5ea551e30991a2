package dev.graft.active;

import dev.graft.text.Column;
import dev.graft.text.Confidence;
import dev.graft.text.Proposition;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.List;

/**
 * One decision of a model that an annotator could check: an arc, a role or a roleset.
 *
 * @param predicate the predicate's id, or 0 for an arc
 * @param word the dependent or the candidate argument, or 0 for a roleset
 * @param doubt the probability that the model is wrong
 */
public record Question(int predicate, int word, float doubt) {
  public boolean isArc() {
    return predicate == 0;
  }

  public boolean isRoleset() {
    return word == 0;
  }

  /** The word at which it is shown. */
  public int place() {
    return isRoleset() ? predicate : word;
  }

  /**
   * A sentence's answer: a head and relation such as {@code 4:nsubj}, a roleset, a role, or {@code
   * _} for no role or no such predicate.
   */
  public String answer(Sentence sentence) {
    if (isArc()) {
      return sentence.head(word) + ":" + sentence.get(Column.DEPREL, word);
    }
    for (Proposition proposition : sentence.propositions()) {
      if (proposition.predicate() == predicate) {
        if (isRoleset()) {
          return proposition.roleset();
        }
        for (Proposition.Argument argument : proposition.arguments()) {
          if (argument.word() == word) {
            return argument.role();
          }
        }
      }
    }
    return Sentence.BLANK;
  }

  /** The decisions that a sentence annotated with confidence has for a task. */
  static List<Question> of(Sentence predicted, Task task) {
    List<Question> questions = new ArrayList<>();
    Confidence tree = predicted.confidence();
    for (int id = 1; task.hasTrees() && tree != null && id <= predicted.size(); id++) {
      questions.add(new Question(0, id, 1 - tree.arcs()[id - 1]));
    }
    if (task.hasRoles()) {
      for (Proposition proposition : predicted.propositions()) {
        for (Proposition.Decision decision : proposition.decisions()) {
          questions.add(
              new Question(proposition.predicate(), decision.word(), 1 - decision.probability()));
        }
      }
    }
    return questions;
  }
}
