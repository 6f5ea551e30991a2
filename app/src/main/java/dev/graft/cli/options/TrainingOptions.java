package dev.graft.cli.options;

import dev.graft.cli.report.ConsoleProgress;
import dev.graft.format.Input;
import dev.graft.learn.Settings;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Training;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What every command that learns can be told. */
public final class TrainingOptions {
  @Mixin private ThreadOptions threads = new ThreadOptions();

  @Option(names = "--seed", paramLabel = "N", description = "Seed of all randomness. Default: 1.")
  private long seed = 1;

  @Option(
      names = "--set",
      paramLabel = "NAME=VALUE",
      description = "Change a setting; 'graft info --settings' lists them.")
  private Map<String, Double> values = new HashMap<>();

  @Option(
      names = "--frames",
      paramLabel = "PATH",
      description = "PropBank frame files, as a folder or a .tar.gz, for rolesets and their roles.")
  private @Nullable Path frames;

  @Option(
      names = "--terms",
      paramLabel = "FILE",
      description =
          "Time and place words for the desr profile: on each line a word, then 'time' or 'place'.")
  private @Nullable Path terms;

  public Training training(InputOptions inputs) {
    Settings settings = new Settings(values);
    settings.check(StageKind.settings());
    return new Training(seed, threads.count(), settings, new ConsoleProgress(), frames)
        .withTerms(terms == null ? null : Input.of(terms).withCharset(inputs.charset()));
  }

  public @Nullable Path terms() {
    return terms;
  }

  public @Nullable Path frames() {
    return frames;
  }
}
