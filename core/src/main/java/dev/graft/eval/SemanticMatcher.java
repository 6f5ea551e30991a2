package dev.graft.eval;

import dev.graft.text.Proposition;
import dev.graft.text.Proposition.Argument;
import dev.graft.text.Sentence;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;

/**
 * Compares the propositions of one stretch of text, whose gold words are numbered through. Add all
 * gold sentences before the system's.
 */
final class SemanticMatcher {
  /** A gold proposition; its roles are by word. */
  private record Expected(String sense, Map<Integer, List<String>> roles, int size) {}

  private final Scorer scorer;
  private final Breakdown byRole;
  private final Map<Integer, Expected> expected = new HashMap<>();
  private int goldArguments;
  private int systemPredicates;
  private int systemArguments;
  private int predicates;
  private int senses;
  private int unlabelled;
  private int labelled;
  private int propositions;

  SemanticMatcher(Scorer scorer, Breakdown byRole) {
    this.scorer = scorer;
    this.byRole = byRole;
  }

  /** Adds a sentence whose word {@code id} has the number {@code offset + id}. */
  void addGold(Sentence sentence, int offset) {
    for (Proposition proposition : sentence.propositions()) {
      if (!scorer.scores(proposition)) {
        continue;
      }
      Map<Integer, List<String>> roles = new HashMap<>();
      int size = 0;
      for (Argument argument : proposition.arguments()) {
        List<String> labels = scorer.roles(argument.role());
        roles.put(offset + argument.word(), labels);
        size += labels.size();
        for (String label : labels) {
          byRole.add(label, 0, 0, 1);
        }
      }
      goldArguments += size;
      expected.put(
          offset + proposition.predicate(), new Expected(scorer.sense(proposition), roles, size));
    }
  }

  /** Adds a proposition, given the gold number of each word of its sentence, or 0. */
  void addSystem(Proposition proposition, IntUnaryOperator goldWord) {
    if (!scorer.scores(proposition)) {
      return;
    }
    Expected gold = expected.get(goldWord.applyAsInt(proposition.predicate()));
    int size = 0;
    int right = 0;
    for (Argument argument : proposition.arguments()) {
      List<String> labels = scorer.roles(argument.role());
      List<String> goldLabels =
          gold == null
              ? List.of()
              : gold.roles.getOrDefault(goldWord.applyAsInt(argument.word()), List.of());
      size += labels.size();
      unlabelled += Math.min(labels.size(), goldLabels.size());
      for (String label : labels) {
        int correct = goldLabels.contains(label) ? 1 : 0;
        right += correct;
        byRole.add(label, correct, 1, 0);
      }
    }
    systemPredicates++;
    systemArguments += size;
    labelled += right;
    if (gold != null) {
      predicates++;
      if (gold.sense.equals(scorer.sense(proposition))) {
        senses++;
        propositions += right == size && right == gold.size ? 1 : 0;
      }
    }
  }

  SemanticScores scores() {
    return new SemanticScores(
        new Counts(predicates, systemPredicates, expected.size()),
        new Counts(senses, systemPredicates, expected.size()),
        new Counts(unlabelled, systemArguments, goldArguments),
        new Counts(labelled, systemArguments, goldArguments),
        new Counts(propositions, systemPredicates, expected.size()));
  }
}
