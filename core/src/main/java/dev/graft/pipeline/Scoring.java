package dev.graft.pipeline;

import dev.graft.eval.Counts;
import dev.graft.eval.Scorer;
import dev.graft.stage.Request;
import dev.graft.text.Paragraph;
import dev.graft.text.Sentence;
import dev.graft.text.Surface;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Scores one stage of a model on gold sentences, given their words and the places of their
 * predicates.
 *
 * @param alone whether the stage is also given what the stages before it are to find
 */
public record Scoring(StageKind kind, Scorer scorer, boolean alone) {
  private static final Request REQUEST = new Request(false, true, false);

  /** As users meet the stage: after the model's earlier ones. */
  public Scoring(StageKind kind) {
    this(kind, Scorer.CONLL_2018, false);
  }

  /** The model's analyses, for which it sees none of the labels that it is to find. */
  public List<Sentence> analyse(Model model, List<Sentence> gold, int threads) {
    Set<StageKind> stages = EnumSet.range(alone ? kind : StageKind.TOKENIZE, kind);
    stages.removeIf(earlier -> earlier != kind && !model.stages().contains(earlier));
    Pipeline pipeline = new Pipeline(model, stages, REQUEST, threads);
    if (kind == StageKind.TOKENIZE) {
      return gold.stream()
          .map(each -> Paragraph.of(new Surface(each).text(), Paragraph.Kind.SENTENCE))
          .map(text -> pipeline.tokenize(text).get(0))
          .toList();
    }
    List<Sentence> input = new ArrayList<>(gold);
    stages.forEach(stage -> input.replaceAll(stage.learner()::blank));
    return pipeline.annotate(input);
  }

  /** Each measure's counts for every sentence, the headline first. */
  public Map<String, List<Counts>> compare(List<Sentence> gold, List<Sentence> system) {
    Map<String, List<Counts>> counts = new LinkedHashMap<>();
    for (int i = 0; i < gold.size(); i++) {
      for (Map.Entry<String, Counts> own :
          kind.learner().score(gold.get(i), system.get(i), scorer)) {
        counts.computeIfAbsent(own.getKey(), name -> new ArrayList<>()).add(own.getValue());
      }
    }
    return counts;
  }

  /** The headline measure's counts for every sentence. */
  public List<Counts> bySentence(Model model, List<Sentence> gold, int threads) {
    return compare(gold, analyse(model, gold, threads)).values().stream()
        .findFirst()
        .orElse(List.of());
  }
}
