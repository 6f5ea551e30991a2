package dev.graft.cli.options;

import dev.graft.pipeline.StageKind;
import dev.graft.text.Sentence;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What both experiments are told: the stage to measure, and where the results go. */
public final class ExperimentOptions {
  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      description =
          "Folder for the table, CSV and plots; a run resumes from it. Default: experiment.")
  private Path folder = Path.of("experiment");

  @Option(
      names = {"--stage", "--stages"},
      paramLabel = "STAGE",
      description = "srl or parse. Default: srl if the target has predicates.")
  private @Nullable String stage;

  public Path folder() {
    return folder;
  }

  /** The stage that was named, or else the last one that these sentences have labels for. */
  public StageKind stage(List<Sentence> target) {
    if (stage != null) {
      return StageKind.named(stage);
    }
    boolean roles = target.stream().anyMatch(sentence -> !sentence.propositions().isEmpty());
    return roles ? StageKind.SRL : StageKind.PARSE;
  }
}
