package dev.graft.cli.options;

import dev.graft.pipeline.Model;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which model a command starts from. */
public final class ModelOptions {
  @Option(
      names = {"-m", "--model"},
      paramLabel = "MODEL",
      description = "Model file. Default: the bundled English model.")
  private @Nullable Path file;

  public Model load() {
    return file == null ? Model.bundled() : Model.load(file);
  }

  public @Nullable Path file() {
    return file;
  }
}
