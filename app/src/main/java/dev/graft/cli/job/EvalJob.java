package dev.graft.cli.job;

import dev.graft.cli.options.ScorerOptions;
import dev.graft.cli.report.EvalReport;
import dev.graft.error.GraftException;
import dev.graft.error.UsageException;
import dev.graft.eval.Bootstrap;
import dev.graft.eval.Differences;
import dev.graft.eval.Evaluation;
import dev.graft.eval.SpanScores;
import dev.graft.format.Annotation;
import dev.graft.format.Corpus;
import dev.graft.format.Input;
import dev.graft.format.SentenceReader;
import dev.graft.format.Source;
import dev.graft.job.Evaluating;
import dev.graft.learn.Progress;
import dev.graft.pipeline.Unchecked;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;

/** The work of {@code graft eval}, with its options. */
public record EvalJob(
    ScorerOptions scorer, boolean checked, boolean remembered, int samples, long seed) {
  private static final int MIN_SAMPLES = 100;
  private static final int MAX_SAMPLES = 1_000_000;

  public EvalJob {
    if (samples < MIN_SAMPLES || samples > MAX_SAMPLES) {
      throw new UsageException("--samples must be from " + MIN_SAMPLES + " to " + MAX_SAMPLES);
    }
  }

  /** Scores the first system, and if there is a second, tests whether the two differ. */
  public EvalReport run(Input gold, List<Input> systems, Progress progress) {
    boolean compares = systems.size() > 1;
    EvalReport report;
    try (Source source = gold.decode()) {
      if (source.format().isStandoff()) {
        List<SpanScores> all =
            spans(Annotation.read(gold, source), gold, systems, remembered, progress);
        return new EvalReport(
            all.get(0), compares ? all.get(0).against(all.get(1), samples, seed) : List.of());
      }
      SentenceReader reader = source.sentences();
      Evaluating job = new Evaluating(scorer.scorer(reader.format()), remembered);
      Iterator<Sentence> expected =
          reader.stream()
              .map(sentence -> checked ? Unchecked.accept(sentence) : sentence)
              .iterator();
      if (!expected.hasNext()) {
        throw new GraftException(gold.name() + ": the gold file has no sentences");
      }
      report =
          compares
              ? compare(job, expected, systems, progress)
              : score(job, expected, systems.get(0), progress);
    }
    if (report.isEmpty() || (compares && report.tests().isEmpty())) {
      throw new GraftException(gold.name() + ": there are no heads or roles to score");
    }
    return report;
  }

  /** Lists where two annotations differ, a line each. */
  public static void differences(Input first, Input second, Consumer<String> out) {
    try (Source source = first.decode()) {
      if (source.format().isStandoff()) {
        spans(Annotation.read(first, source), first, List.of(second), true, Progress.NONE)
            .get(0)
            .differences()
            .forEach(out);
        return;
      }
      try (SentenceReader other = second.open()) {
        Differences.list(source.sentences().iterator(), other.iterator(), out);
      }
    }
  }

  private static List<SpanScores> spans(
      Annotation expected, Input gold, List<Input> systems, boolean remembered, Progress progress) {
    if (expected.isEmpty()) {
      throw new GraftException(gold.name() + ": the gold file has no sentences");
    }
    return Evaluating.spans(
        expected, systems.stream().map(Annotation::read).toList(), remembered, progress);
  }

  private static EvalReport score(
      Evaluating job, Iterator<Sentence> expected, Input system, Progress progress) {
    try (SentenceReader reader = system.open()) {
      return new EvalReport(job.run(expected, reader.iterator(), progress), List.of());
    }
  }

  /** Each file may be needed twice, and may come from a pipe. */
  private EvalReport compare(
      Evaluating job, Iterator<Sentence> expected, List<Input> systems, Progress progress) {
    List<Sentence> sentences = new ArrayList<>();
    expected.forEachRemaining(sentences::add);
    List<Evaluation> both =
        job.compare(sentences, systems.stream().map(Corpus::read).toList(), progress);
    return new EvalReport(both.get(0), Bootstrap.compare(both.get(0), both.get(1), samples, seed));
  }
}
