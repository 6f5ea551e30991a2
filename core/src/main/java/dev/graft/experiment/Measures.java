package dev.graft.experiment;

import dev.graft.error.GraftException;
import dev.graft.error.UsageException;
import dev.graft.eval.Counts;
import dev.graft.eval.Scorer;
import dev.graft.eval.SemanticScores;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Scoring;
import dev.graft.pipeline.StageKind;
import dev.graft.text.Sentence;
import dev.graft.text.Trees;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Scores a parser given tags, or a role labeller given trees and predicates.
 *
 * @param usage splits the scores for roles, if it is not null
 */
public record Measures(StageKind kind, Scorer scorer, @Nullable UsageSplit usage) {
  public Measures {
    if (kind != StageKind.SRL && kind != StageKind.PARSE) {
      throw new UsageException("the experiment is for the stages srl and parse");
    }
  }

  /** The scores by name, the headline first. */
  public Map<String, Double> of(Model model, List<Sentence> gold) {
    Scoring scoring = new Scoring(kind, scorer, true);
    List<Sentence> system = scoring.analyse(model, gold, 1);
    Map<String, Double> scores = new LinkedHashMap<>();
    scoring
        .compare(gold, system)
        .forEach(
            (name, counts) ->
                scores.put(name, counts.stream().reduce(Counts.ZERO, Counts::plus).f1()));
    if (usage != null) {
      for (boolean different : new boolean[] {false, true}) {
        Counts counts =
            SemanticScores.of(
                    usage.only(gold, gold, different), usage.only(system, gold, different), scorer)
                .labelled();
        if (counts.gold() > 0) {
          scores.put("labelled F1, " + (different ? "different" : "same") + " usage", counts.f1());
        }
      }
    }
    return scores;
  }

  /** The sentences that have the stage's labels, which must be some; messages use the name. */
  List<Sentence> labelled(List<Sentence> data, String name) {
    data.forEach(Trees::check);
    List<Sentence> labelled = kind.labelled(data);
    if (labelled.isEmpty()) {
      throw new GraftException("the " + name + " has no " + kind.labels());
    }
    return labelled;
  }
}
