package dev.graft.fuzz;

import dev.graft.encode.EncoderProvider;
import dev.graft.error.GraftException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.ServiceLoader;
import org.apache.commons.lang3.ArrayUtils;

/**
 * A tiny encoder's weights or its configuration, as an input's first byte says. {@code core/fuzz}
 * puts the encoder module on the class path.
 */
final class SafetensorsTarget implements Target {
  private static final Path SOUND = Path.of("../encoder/src/test/resources/dev/graft/onnx/bert");
  private static final Path FOLDER = Path.of("target/fuzz/Safetensors/encoder");
  private static final List<String> EDITED = List.of("model.safetensors", "config.json");

  @Override
  public List<byte[]> seeds() {
    List<byte[]> seeds = new ArrayList<>();
    try {
      Files.createDirectories(FOLDER);
      // This is refused once Graft has built the graph, and before a native session would hold it.
      Files.writeString(FOLDER.resolve("tokenizer.json"), "{}");
      for (String name : EDITED) {
        seeds.add(ArrayUtils.addFirst(sound(name), (byte) seeds.size()));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return seeds;
  }

  @Override
  public void run(byte[] input) {
    if (input.length == 0) {
      return;
    }
    try {
      for (String name : EDITED) {
        boolean edited = name.equals(EDITED.get(input[0] & 1));
        // A new file, since the old one may still be mapped.
        Files.deleteIfExists(FOLDER.resolve(name));
        Files.write(
            FOLDER.resolve(name),
            edited ? Arrays.copyOfRange(input, 1, input.length) : sound(name));
      }
      ServiceLoader.load(EncoderProvider.class).findFirst().orElseThrow().open(FOLDER);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (GraftException refusal) {
      // It must name the file at fault.
      if (!refusal.getMessage().startsWith(FOLDER.toAbsolutePath().toString())) {
        throw refusal;
      }
    }
  }

  private static byte[] sound(String name) throws IOException {
    return Files.readAllBytes(SOUND.resolve(name));
  }
}
