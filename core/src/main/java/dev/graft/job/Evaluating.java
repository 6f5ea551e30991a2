package dev.graft.job;

import dev.graft.error.GraftException;
import dev.graft.eval.Evaluation;
import dev.graft.eval.Measure;
import dev.graft.eval.Scorer;
import dev.graft.learn.Progress;
import dev.graft.pipeline.StageKind;
import dev.graft.pipeline.Unchecked;
import dev.graft.text.Sentence;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Scores a system as {@code graft eval} does: what a model wrote in the gold data is no gold. */
public final class Evaluating {
  private static final String REMEDY =
      "correct them, or delete their '# unchecked' lines; --checked says that all of it was read";

  private final Map<StageKind, Long> leftOut = new EnumMap<>(StageKind.class);
  private long sentences;
  private boolean hasTags;
  private String file = "";

  private Evaluating() {}

  /** Notes how many sentences were left out, and refuses gold data that has no checked label. */
  public static Evaluation run(
      Iterator<Sentence> gold, Iterator<Sentence> system, Scorer scorer, Progress progress) {
    Evaluating job = new Evaluating();
    Evaluation evaluation = Evaluation.of(job.checked(gold), system, scorer, Evaluating::unscored);
    if (!job.leftOut.isEmpty()
        && !job.hasTags
        && !evaluation.hasTrees()
        && !evaluation.hasRoles()) {
      throw new GraftException(
          "%s: the labels of all %d sentences are a model's predictions, and no gold; %s"
              .formatted(job.file, job.sentences, REMEDY));
    }
    job.leftOut.forEach(
        (kind, count) ->
            progress.note(
                "%s: left out %d of %d gold sentences, whose %s are marked '# unchecked'"
                    .formatted(kind, count, job.sentences, kind.labels())));
    if (!job.leftOut.isEmpty()) {
      progress.note("leaving out what the model had right lowers its score; " + REMEDY);
    }
    return evaluation;
  }

  private Iterator<Sentence> checked(Iterator<Sentence> gold) {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return gold.hasNext();
      }

      @Override
      public Sentence next() {
        return withoutPredictions(gold.next());
      }
    };
  }

  /** Unknown heads and roles are not scored. Tokens and tags stay, and so does their mark. */
  private Sentence withoutPredictions(Sentence sentence) {
    sentences++;
    file = sentence.origin().file();
    List<StageKind> stages = Unchecked.stages(sentence);
    hasTags |= !stages.contains(StageKind.TAG) && StageKind.TAG.learner().hasLabels(sentence);
    if (stages.isEmpty()) {
      return sentence;
    }
    stages.forEach(kind -> leftOut.merge(kind, 1L, Long::sum));
    Sentence.Builder checked = sentence.toBuilder();
    if (stages.contains(StageKind.PARSE)) {
      int[] unknown = new int[sentence.size()];
      Arrays.fill(unknown, Sentence.NO_HEAD);
      checked.heads(unknown);
    }
    if (stages.contains(StageKind.SRL)) {
      checked.propositions(null);
    }
    return Unchecked.mark(checked.build(), stages);
  }

  private static Set<Measure> unscored(Sentence gold) {
    List<StageKind> stages = Unchecked.stages(gold);
    Set<Measure> measures = EnumSet.noneOf(Measure.class);
    if (stages.contains(StageKind.TOKENIZE)) {
      measures.addAll(EnumSet.range(Measure.TOKENS, Measure.WORDS));
    }
    if (stages.contains(StageKind.TAG)) {
      measures.addAll(EnumSet.range(Measure.UPOS, Measure.LEMMAS));
      measures.addAll(List.of(Measure.MLAS, Measure.BLEX));
    }
    return measures;
  }
}
