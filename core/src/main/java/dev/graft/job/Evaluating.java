package dev.graft.job;

import dev.graft.error.GraftException;
import dev.graft.eval.Evaluation;
import dev.graft.eval.Measure;
import dev.graft.eval.Scorer;
import dev.graft.eval.SpanScores;
import dev.graft.format.Annotation;
import dev.graft.learn.Progress;
import dev.graft.pipeline.StageKind;
import dev.graft.pipeline.Unchecked;
import dev.graft.text.Marks;
import dev.graft.text.Sentence;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;

/**
 * Scores a system as {@code graft eval} does. What a model wrote in the gold data is no gold, and
 * what it recalled from its corrections is no prediction.
 */
public final class Evaluating implements Evaluation.Scope {
  private static final String REMEDY =
      "correct them, or delete their '# unchecked' lines; --checked says that all of it was read";

  private final Scorer scorer;
  private final boolean scoresRemembered;
  private final Map<StageKind, Long> leftOut = new EnumMap<>(StageKind.class);

  /** The places in the gold data of the sentences that some system remembered. */
  private final Set<Long> remembered = new HashSet<>();

  private long sentences;
  private long compared;
  private boolean hasTags;
  private String file = "";

  public Evaluating(Scorer scorer, boolean scoresRemembered) {
    this.scorer = scorer;
    this.scoresRemembered = scoresRemembered;
  }

  /** Notes how many sentences were left out, and refuses data of which nothing is left. */
  public static Evaluation run(
      Iterator<Sentence> gold, Iterator<Sentence> system, Scorer scorer, Progress progress) {
    return new Evaluating(scorer, false).run(gold, system, progress);
  }

  /** See {@link #run(Iterator, Iterator, Scorer, Progress)}. */
  public Evaluation run(Iterator<Sentence> gold, Iterator<Sentence> system, Progress progress) {
    Evaluation evaluation = score(gold, system);
    report(evaluation, progress);
    return evaluation;
  }

  /** The same for several systems, each of which is scored on the same sentences. */
  public List<Evaluation> compare(
      List<Sentence> gold, List<List<Sentence>> systems, Progress progress) {
    List<Evaluation> evaluations;
    int known;
    do {
      known = remembered.size();
      evaluations =
          systems.stream().map(system -> score(gold.iterator(), system.iterator())).toList();
    } while (remembered.size() > known);
    report(evaluations.get(0), progress);
    return evaluations;
  }

  /** Scores each system against gold spans, all on the same sentences. */
  public static List<SpanScores> spans(
      Annotation gold, List<Annotation> systems, boolean scoresRemembered, Progress progress) {
    SpanScores.Side expected = new SpanScores.Side(gold.sentences(), gold.texts());
    List<SpanScores.Side> sides =
        systems.stream().map(own -> new SpanScores.Side(own.sentences(), own.texts())).toList();
    List<SpanScores> scores =
        sides.stream()
            .map(own -> new SpanScores(expected, own, scoresRemembered ? List.of() : sides))
            .toList();
    long predicates = gold.texts().stream().mapToLong(text -> text.events().size()).sum();
    long leftOut = scores.get(0).leftOut();
    String count =
        "left out %d of %d predicates, whose sentences a system has '# remembered' from its corrections; --remembered scores them too"
            .formatted(leftOut, predicates);
    if (leftOut == predicates) {
      throw new GraftException(
          gold.texts().get(0).origin().file()
              + ": "
              + (predicates == 0 ? "no predicate is marked in the text" : count));
    } else if (leftOut > 0) {
      progress.note(count);
    }
    return scores;
  }

  private Evaluation score(Iterator<Sentence> gold, Iterator<Sentence> system) {
    leftOut.clear();
    sentences = 0;
    compared = 0;
    return Evaluation.of(checked(gold), system, scorer, this);
  }

  private void report(Evaluation evaluation, Progress progress) {
    if (!remembered.isEmpty()) {
      String count =
          "left out %d of %d sentences, which a system has '# remembered' from its corrections; --remembered scores them too"
              .formatted(remembered.size(), sentences);
      if (remembered.size() == sentences) {
        throw new GraftException(file + ": " + count);
      }
      progress.note(count);
    }
    if (leftOut.isEmpty()) {
      return;
    }
    if (!hasTags && !evaluation.hasTrees() && !evaluation.hasRoles()) {
      throw new GraftException(
          "%s: the labels of all %d sentences are a model's predictions, and no gold; %s"
              .formatted(file, sentences, REMEDY));
    }
    leftOut.forEach(
        (kind, count) ->
            progress.note(
                "%s: left out %d of %d gold sentences, whose %s are marked '# unchecked'"
                    .formatted(kind, count, sentences, kind.labels())));
    progress.note("leaving out what the model had right lowers its score; " + REMEDY);
  }

  @Override
  public boolean skips(List<Sentence> gold, List<Sentence> system) {
    long first = compared;
    compared += gold.size();
    boolean skip =
        !scoresRemembered
            && (system.stream().anyMatch(sentence -> sentence.comment(Marks.REMEMBERED) != null)
                || LongStream.range(first, compared).anyMatch(remembered::contains));
    if (skip) {
      LongStream.range(first, compared).forEach(remembered::add);
    }
    return skip;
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

  @Override
  public Set<Measure> unscored(Sentence gold) {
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
