package dev.graft;

import dev.graft.pipeline.EncoderHandle;
import dev.graft.pipeline.Model;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The models under {@code fixtures}, which every later Graft must open. */
public final class StoredModels {
  public static final String ENDING = ".graft.gz";

  private StoredModels() {}

  public static List<Path> files() {
    try (Stream<Path> files = Files.walk(Path.of("../fixtures"), 2)) {
      return files.filter(file -> file.toString().endsWith(ENDING)).sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The model with the encoder that the fixtures were trained on, if it needs one. */
  public static Model ready(Model model) {
    return model.mapEncoder(named -> EncoderHandle.of(new ToyEncoder()));
  }
}
