package dev.graft.cli.options;

import dev.graft.error.GraftException;
import dev.graft.error.UsageException;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.job.Selecting;
import dev.graft.store.ModelFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Refuses to replace a file that -o can only name by a slip, and that may have cost hours. */
public final class Overwrites {
  private Overwrites() {}

  /** Data where a model is to go, as in {@code train -o a.conllu b.conllu}. */
  static void refuseData(@Nullable Path file) {
    if (file != null
        && hasContent(file)
        && Format.ofFile(file.toString()) != null
        && !isModel(file)) {
      throw new UsageException(
          "-o names the model to write, and it would replace the data in " + file);
    }
  }

  /** A model where sentences are to go, as with -o for -m. */
  static void refuseModel(@Nullable Path file) {
    if (file != null && isModel(file)) {
      throw new UsageException(
          "-o would replace the model "
              + file
              + " with sentences; to use a model, name it with -m");
    }
  }

  /** A corrected batch where a new one is to go, as when the last round's command is repeated. */
  public static void refuseCorrections(@Nullable Path file) {
    if (file != null && hasContent(file) && Selecting.hasCorrections(Input.of(file))) {
      throw new UsageException(
          file
              + " is a batch with corrections, which -o would replace; choose another name, and"
              + " add --exclude "
              + file);
    }
  }

  public static boolean isModel(Path file) {
    if (!hasContent(file)) {
      return false;
    }
    try (InputStream in = Input.of(file).bytes()) {
      return ModelFile.hasMagic(in);
    } catch (IOException | GraftException e) {
      return false;
    }
  }

  /** Reading from a pipe or a device would block, or take bytes from somebody else. */
  private static boolean hasContent(Path file) {
    return Files.isRegularFile(file) && file.toFile().length() > 0;
  }
}
