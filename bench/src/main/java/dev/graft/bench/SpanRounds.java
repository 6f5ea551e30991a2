package dev.graft.bench;

import dev.graft.bench.drive.Inputs;
import dev.graft.bench.drive.Processes;
import dev.graft.eval.SpanScores;
import dev.graft.format.Annotation;
import dev.graft.format.Input;
import dev.graft.job.Adapting;
import dev.graft.job.Evaluating;
import dev.graft.job.Learning;
import dev.graft.learn.Folds;
import dev.graft.learn.Progress;
import dev.graft.learn.Workers;
import dev.graft.pipeline.Bundled;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Pipeline;
import dev.graft.stage.Request;
import dev.graft.stage.Training;
import dev.graft.text.Sentence;
import dev.graft.text.Standoff;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** The default adaptation on so many of PASBio's span examples, scored by head F1 from raw text. */
final class SpanRounds {
  private static final List<Integer> SIZES = List.of(0, 25, 50, 100, 180);
  private static final int SEEDS = 3;
  private static final int FOLDS = 5;

  private SpanRounds() {}

  static void run(Inputs inputs) {
    List<Standoff> all =
        Annotation.read(Input.of(inputs.data().resolve("en-pasbio/target.spans.jsonl"))).texts();
    Model model = Bundled.EN_LARGE.load();
    System.out.println("| examples | head F1 |\n|--:|--:|");
    try (Workers workers = new Workers(Processes.ALL_CORES)) {
      for (int size : SIZES) {
        List<Double> scores =
            workers.map(SEEDS * FOLDS, i -> round(model, all, size, 1 + i / FOLDS, i % FOLDS));
        double mean = scores.stream().mapToDouble(score -> score).average().orElseThrow();
        System.out.printf(Locale.ROOT, "| %d | %.2f |%n", size, mean);
      }
    }
  }

  private static double round(Model start, List<Standoff> all, int size, int seed, int fold) {
    List<Standoff> shuffled = new ArrayList<>(all);
    Collections.shuffle(shuffled, new Random(seed));
    Training training = Training.DEFAULT.withSeed(seed);
    Annotation marked = spans(Folds.outside(shuffled, fold, FOLDS).subList(0, size));
    Model model =
        size == 0
            ? start
            : new Adapting(start, Learning.grounded(marked, () -> start, training), training).run();
    List<Standoff> test = Folds.inside(shuffled, fold, FOLDS);
    Pipeline pipeline = new Pipeline(model, model.stages(), Request.DEFAULT, 1);
    List<Sentence> found =
        pipeline.annotate(
            test.stream().flatMap(text -> pipeline.tokenize(text.paragraph()).stream()).toList());
    return Evaluating.spans(
            spans(test), List.of(new Annotation(found, List.of())), false, Progress.NONE)
        .get(0)
        .scores()
        .stream()
        .filter(score -> score.name().equals(SpanScores.HEADS))
        .findAny()
        .orElseThrow()
        .f1();
  }

  private static Annotation spans(List<Standoff> texts) {
    return new Annotation(List.of(), texts);
  }
}
