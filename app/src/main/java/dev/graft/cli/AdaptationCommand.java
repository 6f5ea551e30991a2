package dev.graft.cli;

import dev.graft.adapt.Method;
import dev.graft.cli.options.ExperimentOptions;
import dev.graft.cli.options.InputOptions;
import dev.graft.cli.options.ModelOptions;
import dev.graft.cli.options.ScorerOptions;
import dev.graft.cli.options.TrainingOptions;
import dev.graft.cli.report.ResultFolder;
import dev.graft.error.UsageException;
import dev.graft.eval.Scorer;
import dev.graft.experiment.AdaptationExperiment;
import dev.graft.experiment.Measures;
import dev.graft.experiment.Trial;
import dev.graft.experiment.Usage;
import dev.graft.format.Corpus;
import dev.graft.format.Input;
import dev.graft.format.SentenceReader;
import dev.graft.format.WordList;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Provenance;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Profile;
import dev.graft.stage.Training;
import dev.graft.text.Sentence;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "adaptation",
    description = "Compare the adaptation methods by cross-validation on a target domain.")
final class AdaptationCommand implements Runnable {
  @Parameters(paramLabel = "TARGET", description = "The target domain's annotation.")
  private Path targetFile = Path.of("-");

  @Option(
      names = "--source",
      paramLabel = "FILE",
      description =
          "The source domain's annotation. Without -m, the source model is trained on it.")
  private @Nullable Path sourceFile;

  @Mixin private ModelOptions modelOptions = new ModelOptions();

  @Mixin private ExperimentOptions experimentOptions = new ExperimentOptions();

  @Option(
      names = "--methods",
      paramLabel = "METHOD",
      split = ",",
      description = "Methods to compare, as 'graft adapt' names them. Default: all that apply.")
  private List<String> methodNames = new ArrayList<>();

  @Option(
      names = "--sizes",
      paramLabel = "N",
      split = ",",
      description =
          "Predicates for srl, sentences for parse. Default: 0,25,50,100,250,500,1000,all.")
  private List<String> sizeNames = List.of("0", "25", "50", "100", "250", "500", "1000", "all");

  @Option(names = "--folds", paramLabel = "N", description = "Folds of the target. Default: 5.")
  private int folds = 5;

  @Option(
      names = "--different",
      paramLabel = "FILE",
      description =
          "Lemmas or rolesets that the target uses differently, one a line. Default: those whose"
              + " roles differ most from --source.")
  private @Nullable Path differentFile;

  @Mixin private ScorerOptions scorerOptions = new ScorerOptions();
  @Mixin private InputOptions inputOptions = new InputOptions();
  @Mixin private TrainingOptions trainingOptions = new TrainingOptions();

  @Override
  public void run() {
    Training training = trainingOptions.training(inputOptions);
    List<Integer> sizes = sizeNames.stream().map(AdaptationCommand::size).toList();
    Input input = inputOptions.input(targetFile);
    List<Sentence> target;
    Scorer scorer;
    try (SentenceReader reader = input.open()) {
      scorer = scorerOptions.scorer(reader.format());
      target = Corpus.read(reader);
    }
    StageKind kind = experimentOptions.stage(target);
    List<Sentence> source =
        sourceFile == null ? List.of() : Corpus.read(inputOptions.input(sourceFile));
    Model model = sourceFile == null || modelOptions.isGiven() ? modelOptions.loadCached() : null;
    if (model != null && model.encoding() != null) {
      // The methods that start from nothing read the same vectors.
      training = training.with(Profile.ENCODER);
      source = model.encode(source, training.threads());
      target = model.encode(target, training.threads());
    }
    Usage usage = kind == StageKind.SRL ? usage(source, target) : null;

    AdaptationExperiment experiment =
        new AdaptationExperiment(
            new Measures(kind, scorer, usage),
            model == null ? null : model.stage(kind),
            source,
            target,
            folds,
            training);
    List<Trial> trials = experiment.trials(methods(kind, training), sizes);
    Provenance setup =
        Provenance.of("experiment adaptation", Set.of(kind), training)
            .with("folds", String.valueOf(folds))
            .with("scorer", scorer.toString())
            .with("model", model == null ? "trained on the source" : model.hash())
            .with("frames", training.frames() == null ? "no" : "yes")
            .withData("source", source)
            .withData("target", target)
            .with("different usage", usage == null ? "" : String.join(" ", usage.different()));
    String unit = kind == StageKind.SRL ? "target predicates" : "target sentences";
    new ResultFolder(
            experimentOptions.folder(),
            List.of(input),
            sourceFile,
            modelOptions.file(),
            differentFile)
        .run(setup, trials, unit, training);
  }

  private List<Method> methods(StageKind kind, Training training) {
    if (!methodNames.isEmpty()) {
      return methodNames.stream().map(Method::named).toList();
    }
    if (sourceFile == null) {
      training.progress().note("without --source, the methods that retrain on it are left out");
    }
    return Method.of(kind).stream().filter(m -> sourceFile != null || !m.needsSource()).toList();
  }

  private @Nullable Usage usage(List<Sentence> source, List<Sentence> target) {
    if (differentFile == null) {
      return source.isEmpty() ? null : Usage.measured(source, target);
    }
    return Usage.listed(
        WordList.read(inputOptions.sideInput(differentFile)).stream()
            .flatMap(row -> row.words().stream())
            .toList());
  }

  private static int size(String name) {
    if (name.strip().equalsIgnoreCase("all")) {
      return AdaptationExperiment.ALL;
    }
    if (!name.strip().matches("[0-9]{1,9}")) {
      throw new UsageException("--sizes takes whole numbers and 'all', not '" + name + "'");
    }
    return Integer.parseInt(name.strip());
  }
}
