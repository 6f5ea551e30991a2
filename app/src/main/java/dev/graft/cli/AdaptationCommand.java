package dev.graft.cli;

import dev.graft.cli.options.ExperimentOptions;
import dev.graft.cli.options.ModelOptions;
import dev.graft.error.UsageException;
import dev.graft.experiment.AdaptationExperiment;
import dev.graft.experiment.Measures;
import dev.graft.experiment.Trial;
import dev.graft.experiment.UsageSplit;
import dev.graft.format.WordList;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Provenance;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Method;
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

  @Mixin private ExperimentOptions options = new ExperimentOptions();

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

  @Override
  public void run() {
    Training training = options.training();
    List<Integer> sizes = sizeNames.stream().map(AdaptationCommand::size).toList();
    ExperimentOptions.Target given = options.target(targetFile);
    List<Sentence> target = given.sentences();
    StageKind kind = options.stage(target);
    List<Sentence> source = options.read(options.source());
    Model model =
        options.source() == null || options.model().isGiven()
            ? ModelOptions.cached(options.model().load())
            : null;
    UsageSplit usage = kind == StageKind.SRL ? usage(source, target) : null;

    AdaptationExperiment experiment =
        new AdaptationExperiment(
            new Measures(kind, given.scorer(), usage), model, source, target, folds, training);
    List<Trial> trials = experiment.trials(methods(kind, training), sizes);
    Provenance setup =
        Provenance.of("experiment adaptation", Set.of(kind), training)
            .with("folds", String.valueOf(folds))
            .with("scorer", given.scorer().toString())
            .with("model", model == null ? "trained on the source" : model.hash())
            .with("frames", training.frames() == null ? "no" : "yes")
            .withData("source", source)
            .withData("target", target)
            .with("different usage", usage == null ? "" : String.join(" ", usage.different()));
    String unit = kind == StageKind.SRL ? "target predicates" : "target sentences";
    new ResultFolder(
            options,
            List.of(given.input()),
            options.source(),
            options.model().file(),
            differentFile)
        .run(setup, trials, unit, training);
  }

  private List<Method> methods(StageKind kind, Training training) {
    if (!methodNames.isEmpty()) {
      return methodNames.stream().map(Method::named).toList();
    }
    if (options.source() == null) {
      training.progress().note("without --source, the methods that retrain on it are left out");
    }
    return kind.methods().stream()
        .filter(m -> options.source() != null || !m.needsSource())
        .toList();
  }

  private @Nullable UsageSplit usage(List<Sentence> source, List<Sentence> target) {
    if (differentFile == null) {
      return source.isEmpty() ? null : UsageSplit.measured(source, target);
    }
    return UsageSplit.listed(
        WordList.read(options.inputs().sideInput(differentFile)).stream()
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
