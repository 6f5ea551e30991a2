package dev.graft.cli.options;

import dev.graft.job.Annotating;
import dev.graft.pipeline.StageKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Option;

/** Which stages a command works on. */
public final class StageOptions {
  @Option(
      names = "--stages",
      paramLabel = "STAGE",
      split = ",",
      description = "Only these of tokenize, tag, parse and srl. Default: all that apply.")
  private List<String> names = new ArrayList<>();

  /** The stages named; none if the option was not given. */
  public Set<StageKind> named() {
    return Annotating.stages(names);
  }
}
