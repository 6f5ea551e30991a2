package dev.graft.onnx;

import dev.graft.error.GraftException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The two files of an encoder, and its name for people. */
record EncoderFiles(String name, Path model, Path tokenizer) {
  private static final String MODEL = "model.onnx";
  private static final String TOKENIZER = "tokenizer.json";

  /** Repositories on Hugging Face keep their exports in a folder of this name. */
  private static final String EXPORTS = "onnx";

  /** Finds them in a folder, or beside the model if the path names that. */
  static EncoderFiles in(Path path) {
    if (!Files.exists(path)) {
      throw new GraftException(path + ": no such encoder folder");
    }
    boolean isFolder = Files.isDirectory(path);
    Path absolute = path.toAbsolutePath().normalize();
    Path folder = isFolder ? absolute : Objects.requireNonNull(absolute.getParent());
    Path root = folder.endsWith(EXPORTS) ? Objects.requireNonNull(folder.getParent()) : folder;
    List<Path> places = Stream.of(folder, root, root.resolve(EXPORTS)).distinct().toList();
    return new EncoderFiles(
        Objects.toString(root.getFileName(), "encoder"),
        isFolder ? find(places, MODEL, ".onnx", "export the model to ONNX") : path,
        find(places, TOKENIZER, TOKENIZER, "save the model's fast tokenizer there"));
  }

  /** The file of the usual name, or else the only one with the ending. */
  private static Path find(List<Path> places, String usual, String ending, String remedy) {
    List<Path> found = new ArrayList<>();
    for (Path place : places) {
      if (Files.exists(place.resolve(usual))) {
        return place.resolve(usual);
      }
      if (found.isEmpty() && Files.isDirectory(place)) {
        try (Stream<Path> files = Files.list(place)) {
          files.filter(file -> matches(file, ending)).sorted().forEach(found::add);
        } catch (IOException e) {
          throw new GraftException(place + ": cannot be read", e);
        }
      }
    }
    if (found.size() == 1) {
      return found.get(0);
    }
    List<Path> names = found.stream().map(Path::getFileName).toList();
    throw new GraftException(
        places.get(0)
            + ": no "
            + usual
            + (found.isEmpty() ? "; " + remedy : ", and several others to choose from: " + names));
  }

  private static boolean matches(Path file, String ending) {
    String name = file.getFileName().toString();
    return name.endsWith(ending) && !name.startsWith(".");
  }
}
