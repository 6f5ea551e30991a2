package dev.graft.onnx;

import dev.graft.error.GraftException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** An encoder's ONNX export or its safetensors, its tokenizer, and its name for people. */
record EncoderFiles(String name, Path model, Path tokenizer) {
  private static final String MODEL = "model.onnx";
  private static final String TOKENIZER = "tokenizer.json";
  private static final String CONFIG = "config.json";
  private static final String WEIGHTS = "model.safetensors";

  /** What Transformers saves, and so what a model on Hugging Face has. */
  static final List<String> SAVED = List.of(CONFIG, TOKENIZER, WEIGHTS);

  /** Repositories on Hugging Face keep their exports in a folder of this name. */
  private static final String EXPORTS = "onnx";

  /** Those that Transformers has saved in a folder. */
  static EncoderFiles saved(String name, Path folder) {
    return new EncoderFiles(name, folder.resolve(WEIGHTS), folder.resolve(TOKENIZER));
  }

  /** Finds them in a folder, an export first, or beside the model if the path names that. */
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
        isFolder ? model(places) : path,
        find(places, TOKENIZER, TOKENIZER, "save the model's fast tokenizer there"));
  }

  boolean isExport() {
    return !model.toString().endsWith(".safetensors");
  }

  Path config() {
    return model.resolveSibling(CONFIG);
  }

  private static Path model(List<Path> places) {
    try {
      return find(
          places, MODEL, ".onnx", "nor is there a " + WEIGHTS + ", which save_pretrained writes");
    } catch (GraftException e) {
      Path weights = places.get(0).resolve(WEIGHTS);
      if (Files.exists(weights)) {
        return weights;
      }
      throw e;
    }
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
