package dev.graft.cli;

import dev.graft.pipeline.StageKind;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Option;

/** Which stages a command works on. */
final class StageOptions {
  @Option(
      names = "--stages",
      paramLabel = "STAGE",
      split = ",",
      description = "Only these of tokenize, tag, parse and srl. Default: all that apply.")
  private List<String> names = new ArrayList<>();

  /** The stages named; none if the option was not given. */
  Set<StageKind> named() {
    Set<StageKind> stages = EnumSet.noneOf(StageKind.class);
    names.forEach(name -> stages.add(StageKind.named(name.strip())));
    return stages;
  }
}
