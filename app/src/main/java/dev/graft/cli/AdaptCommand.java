package dev.graft.cli;

import dev.graft.pipeline.Model;
import dev.graft.pipeline.PipelineTrainer;
import dev.graft.pipeline.Provenance;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Training;
import dev.graft.text.Sentence;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "adapt", description = "Adapt a model to annotation from a new domain.")
final class AdaptCommand implements Runnable {
  @Mixin private LearningOptions files = new LearningOptions();
  @Mixin private ModelOptions model = new ModelOptions();
  @Mixin private StageOptions stages = new StageOptions();
  @Mixin private TrainingOptions options = new TrainingOptions();

  @Option(
      names = "--source",
      paramLabel = "FILE",
      description = "The source domain's annotation, to mix in.")
  private @Nullable Path source;

  @Override
  public void run() {
    Training training = options.training();
    Set<StageKind> named = stages.named();
    files.write(() -> adapt(model.load(), named, training), model.file(), source, options.frames());
  }

  private Model adapt(Model prior, Set<StageKind> named, Training training) {
    PipelineTrainer.Data data =
        new PipelineTrainer.Data(files.data(), files.side(source), files.dev());
    Set<StageKind> chosen = PipelineTrainer.choose(named, prior.stages(), data.data());
    PipelineTrainer.Fit fit =
        (kind, part, run) -> {
          List<Sentence> mixed =
              Stream.concat(part.data().stream(), part.source().stream()).toList();
          return kind.learner().adapt(prior.stage(kind), mixed, part.dev(), run);
        };
    return PipelineTrainer.fit(prior, data, chosen, fit, training)
        .after(
            Provenance.of("adapt", chosen, training)
                .with("parent", prior.hash())
                .withData("data", data.data())
                .withData("source", data.source())
                .withData("dev", data.dev()));
  }
}
