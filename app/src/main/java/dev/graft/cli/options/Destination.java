package dev.graft.cli.options;

import dev.graft.error.UsageException;
import dev.graft.format.Input;
import dev.graft.format.Output;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Where a command writes its result: a file, or standard output. */
public final class Destination {
  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Output file, gzipped if it ends in .gz. Default: standard output.")
  private @Nullable Path file;

  @Mixin private Overwrites overwrites = new Overwrites();

  public Destination() {}

  /** As {@code -o} and {@code --force} would set it. */
  public Destination(Path file, boolean force) {
    this.file = file;
    overwrites = new Overwrites(force);
  }

  public @Nullable Path file() {
    return file;
  }

  /** See {@link Overwrites#open}. */
  public Output open(Content content, List<Input> inputs, @Nullable Path... otherInputs) {
    return overwrites.open(file, content, inputs, otherInputs);
  }

  /** Opens a second file that the command writes. */
  public Output besides(
      Path second, Content content, List<Input> inputs, @Nullable Path... otherInputs) {
    if (file != null
        && !InputOptions.isDash(file)
        && !Output.isStream(file)
        && file.toAbsolutePath().normalize().equals(second.toAbsolutePath().normalize())) {
      throw new UsageException(second + " is named for two outputs; choose another name for one");
    }
    return overwrites.open(second, content, inputs, otherInputs);
  }
}
