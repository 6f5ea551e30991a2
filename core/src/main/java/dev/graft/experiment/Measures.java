package dev.graft.experiment;

import dev.graft.eval.AttachmentScores;
import dev.graft.eval.Counts;
import dev.graft.eval.Scorer;
import dev.graft.eval.SemanticScores;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Pipeline;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Annotator;
import dev.graft.stage.Request;
import dev.graft.text.Column;
import dev.graft.text.Proposition;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Scores a parser given tags, or a role labeller given trees and predicates.
 *
 * @param usage splits the scores for roles, if it is not null
 */
public record Measures(StageKind kind, Scorer scorer, @Nullable Usage usage) {
  private static final Request REQUEST = new Request(false, true, false);

  /** The scores by name, the headline first. The stage sees none of the labels that it predicts. */
  public Map<String, Double> of(Annotator stage, List<Sentence> gold) {
    return of(gold, stage.annotate(gold.stream().map(this::blank).toList(), REQUEST));
  }

  /** The same for that stage of a model, with its gate. */
  public Map<String, Double> of(Model model, List<Sentence> gold) {
    Pipeline pipeline = new Pipeline(model, Set.of(kind), REQUEST, 1);
    return of(gold, pipeline.annotate(gold.stream().map(this::blank).toList()));
  }

  private Map<String, Double> of(List<Sentence> gold, List<Sentence> system) {
    Map<String, Double> scores = new LinkedHashMap<>();
    if (kind == StageKind.PARSE) {
      AttachmentScores attachment = AttachmentScores.of(gold, system, scorer);
      scores.put("LAS", attachment.las());
      scores.put("UAS", attachment.uas());
      return scores;
    }
    SemanticScores semantic = SemanticScores.of(gold, system, scorer);
    scores.put("labelled F1", semantic.labelled().f1());
    scores.put("argument F1", semantic.arguments().f1());
    if (usage != null) {
      for (boolean different : new boolean[] {false, true}) {
        Counts counts =
            SemanticScores.of(
                    only(gold, gold, usage, different),
                    only(system, gold, usage, different),
                    scorer)
                .labelled();
        if (counts.gold() > 0) {
          scores.put("labelled F1, " + (different ? "different" : "same") + " usage", counts.f1());
        }
      }
    }
    return scores;
  }

  private Sentence blank(Sentence gold) {
    if (kind == StageKind.PARSE) {
      int[] heads = new int[gold.size()];
      Arrays.fill(heads, Sentence.NO_HEAD);
      return gold.toBuilder().heads(heads).clear(Column.DEPREL).clear(Column.DEPS).build();
    }
    List<Proposition> places =
        gold.propositions().stream()
            .map(p -> new Proposition(p.predicate(), Proposition.UNKNOWN, List.of()))
            .toList();
    return gold.toBuilder().propositions(places).build();
  }

  /** The sentences with just those propositions whose gold predicate is of one usage. */
  private static List<Sentence> only(
      List<Sentence> sentences, List<Sentence> gold, Usage usage, boolean different) {
    List<Sentence> parts = new ArrayList<>();
    for (int i = 0; i < sentences.size(); i++) {
      Sentence truth = gold.get(i);
      List<Proposition> kept =
          IntStream.range(0, truth.propositions().size())
              .filter(k -> usage.differs(truth, truth.propositions().get(k)) == different)
              .mapToObj(sentences.get(i).propositions()::get)
              .toList();
      parts.add(sentences.get(i).toBuilder().propositions(kept).build());
    }
    return parts;
  }
}
