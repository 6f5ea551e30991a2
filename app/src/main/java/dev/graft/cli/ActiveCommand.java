package dev.graft.cli;

import dev.graft.active.Budget;
import dev.graft.active.Strategy;
import dev.graft.cli.options.ExperimentOptions;
import dev.graft.cli.options.ModelOptions;
import dev.graft.error.UsageException;
import dev.graft.experiment.ActiveExperiment;
import dev.graft.experiment.ActiveExperiment.Series;
import dev.graft.experiment.Curves;
import dev.graft.experiment.LearningCurve;
import dev.graft.experiment.Measures;
import dev.graft.experiment.PaperReplay;
import dev.graft.experiment.Trial;
import dev.graft.format.Output;
import dev.graft.job.Learning;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Provenance;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Training;
import dev.graft.text.Sentence;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "active",
    description = "Simulate rounds of selection and adaptation, with gold labels as the annotator.")
final class ActiveCommand implements Runnable {
  private static final Series RANDOM = new Series(Strategy.RANDOM, false);

  @Parameters(paramLabel = "POOL", description = "The target domain's annotation, to select from.")
  private Path poolFile = Path.of("-");

  @Option(
      names = "--test",
      paramLabel = "FILE",
      description = "The target's test data. Default: the last third of the pool.")
  private @Nullable Path testFile;

  @Option(
      names = "--pool-size",
      paramLabel = "N",
      description = "Without --test: select from the first N sentences, and test on the rest.")
  private @Nullable Integer poolSize;

  @Option(
      names = "--source-test",
      paramLabel = "FILE",
      description = "Also score on this source data.")
  private @Nullable Path sourceTestFile;

  @Mixin private ExperimentOptions options = new ExperimentOptions();

  @Option(
      names = "--strategies",
      paramLabel = "NAME",
      split = ",",
      description =
          "Strategies as 'graft select' names them; NAME-partial asks only for doubtful arcs or"
              + " roles. Default: random,default,default-partial.")
  private List<String> names = List.of("random", "default", "default-partial");

  @Option(
      names = "--words",
      paramLabel = "N",
      split = ",",
      description =
          "The words, or arcs if partial, annotated after each round. Default: 500,1000,2000,4000,8000.")
  private @Nullable List<Integer> words;

  @Option(
      names = "--sentences",
      paramLabel = "N",
      split = ",",
      description = "The same in sentences.")
  private @Nullable List<Integer> sentences;

  @Option(names = "--seeds", paramLabel = "N", description = "Runs of each strategy. Default: 3.")
  private int seeds = 3;

  @Option(
      names = "--paper",
      description =
          "Replay the three steps and the two runs of Attardi et al. (2011); needs --source.")
  private boolean paper;

  @Override
  public void run() {
    Training training = options.training();
    List<Series> series =
        names.stream().map(name -> Series.named(name.strip())).distinct().toList();
    List<Integer> sizes = sizes();
    checkCall();
    ExperimentOptions.Target given = options.target(poolFile);
    List<Sentence> all = given.sentences();
    int cut =
        testFile != null
            ? all.size()
            : poolSize != null ? Math.min(poolSize, all.size()) : all.size() * 2 / 3;
    List<Sentence> pool = all.subList(0, cut);
    List<Sentence> test = testFile != null ? options.read(testFile) : all.subList(cut, all.size());
    List<Sentence> source = options.read(options.source());
    List<Sentence> sourceTest = options.read(sourceTestFile);
    StageKind kind = options.stage(paper ? List.of() : pool);
    Measures measures = new Measures(kind, given.scorer(), null);
    Budget.Unit unit = paper || sentences != null ? Budget.Unit.SENTENCES : Budget.Unit.WORDS;
    Provenance setup =
        Provenance.of(
                paper ? "experiment active --paper" : "experiment active", Set.of(kind), training)
            .with("scorer", given.scorer().toString())
            .withData("source", source)
            .withData("source test", sourceTest)
            .withData("pool", pool)
            .withData("test", test);
    List<Trial> trials;
    if (paper) {
      trials = new PaperReplay(measures, source, sourceTest, pool, test, training).trials(seeds);
    } else {
      Model model =
          options.source() == null
              ? ModelOptions.cached(options.model().load())
              : Learning.train(source, List.of(), Set.of(kind), training);
      setup = setup.with("model", model.hash()).with("rounds", sizes + " " + unit);
      trials =
          new ActiveExperiment(model, measures, pool, test, sourceTest, training)
              .trials(series, sizes, unit, seeds);
    }
    boolean arcs = unit == Budget.Unit.WORDS && series.stream().anyMatch(Series::partial);
    Curves curves =
        new ResultFolder(
                options,
                List.of(given.input()),
                testFile,
                options.source(),
                sourceTestFile,
                options.model().file())
            .run(
                setup,
                trials,
                unit + (arcs ? " annotated (arcs if partial)" : " annotated"),
                training);
    try (Output out = Output.standardOutput()) {
      out.write("\n" + conclusions(curves));
      out.commit();
    }
  }

  private void checkCall() {
    if (seeds < 1) {
      throw new UsageException("--seeds must be at least 1");
    }
    if (poolSize != null && (poolSize < 1 || testFile != null)) {
      throw new UsageException("--pool-size must be at least 1, and cannot go with --test");
    }
    if (options.source() != null && options.model().isGiven()) {
      throw new UsageException("give either --source or -m");
    }
    if (paper && options.source() == null) {
      throw new UsageException("--paper retrains on the source domain, so it needs --source FILE");
    }
    if (paper
        && (words != null || sentences != null || options.stage(List.of()) != StageKind.PARSE)) {
      throw new UsageException("--paper sets its own rounds, and is for the parse stage");
    }
  }

  private List<Integer> sizes() {
    if (words != null && sentences != null) {
      throw new UsageException("give either --sentences or --words");
    }
    List<Integer> given =
        sentences != null
            ? sentences
            : words != null ? words : List.of(500, 1000, 2000, 4000, 8000);
    if (given.stream().anyMatch(size -> size < 1)) {
      throw new UsageException("each round's size must be at least 1");
    }
    return given.stream().distinct().sorted().toList();
  }

  /** What each series needs to match random selection, and whether to go on. */
  private static String conclusions(Curves curves) {
    String measure = curves.measures().get(0);
    Map.Entry<Integer, Double> reference =
        LearningCurve.of(curves, measure, RANDOM.toString()).scores().lastEntry();
    StringBuilder text = new StringBuilder();
    if (reference != null) {
      text.append(
          String.format(
              Locale.ROOT,
              "The reference is %s %.2f, which random selection has at %d.\n",
              measure,
              reference.getValue(),
              reference.getKey()));
    }
    for (String series : curves.series()) {
      LearningCurve curve = LearningCurve.of(curves, measure, series);
      if (curve.scores().isEmpty()) {
        continue;
      }
      text.append(series).append(": ");
      if (reference != null && !series.equals(RANDOM.toString())) {
        double size = curve.sizeFor(reference.getValue());
        text.append(
            Double.isNaN(size)
                ? "does not reach it; "
                : String.format(
                    Locale.ROOT,
                    "reaches it at %.0f (%.0f%%); ",
                    size,
                    100 * size / reference.getKey()));
      }
      text.append(curve.advice()).append('\n');
    }
    return text.toString();
  }
}
