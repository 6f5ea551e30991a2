package dev.graft.onnx;

import ai.onnxruntime.OrtException;
import dev.graft.encode.EncoderProvider;
import dev.graft.encode.UserCache;
import dev.graft.encode.WordEncoder;
import dev.graft.error.GraftException;
import dev.graft.hub.HubSettings;
import dev.graft.hub.Repository;
import dev.graft.learn.Progress;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Opens encoders for {@link dev.graft.encode.Encoders}. */
public final class OnnxProvider implements EncoderProvider {
  @Override
  public WordEncoder open(@Nullable Path folder) {
    if (folder == null) {
      return load(DefaultEncoder.read(), DefaultEncoder.NAME, DefaultEncoder.NAME, null);
    }

    return prepare(EncoderFiles.in(folder));
  }

  @Override
  public List<Path> cached(String name) {
    return repository(name).snapshots();
  }

  @Override
  public Path fetch(String name, Progress progress) {
    return repository(name).fetch(progress);
  }

  @Override
  public WordEncoder open(String name, Path snapshot) {
    return prepare(EncoderFiles.saved(name, snapshot));
  }

  private static Repository repository(String name) {
    return new Repository(new HubSettings(System.getenv()), name, EncoderFiles.SAVED);
  }

  private static WordEncoder prepare(EncoderFiles files) {
    return prepare(
        files, Layers.MEANS, files.isExport() ? null : () -> prepare(files, Layers.SINGLE, null));
  }

  private static WordEncoder prepare(
      EncoderFiles files, Layers layers, @Nullable Supplier<WordEncoder> earlier) {
    Prepared prepared =
        UserCache.folder("encoders")
            .filter(folder -> !files.isExport())
            .map(folder -> new PreparedCache(folder, layers).get(files))
            .orElseGet(() -> Prepared.from(files, layers));
    return load(prepared, files.model(), files.tokenizer(), earlier);
  }

  /** Messages name the model and the tokenizer as given. */
  private static WordEncoder load(
      Prepared prepared, Object model, Object tokenizer, @Nullable Supplier<WordEncoder> earlier) {
    SubwordTokenizer pieces;
    try {
      pieces = new SubwordTokenizer(prepared.tokenizer());
    } catch (RuntimeException e) {
      throw new GraftException(tokenizer + ": not a tokenizer: " + e.getMessage(), e);
    }
    try {
      Transformer transformer = new Transformer(prepared.graph());
      return new OnnxEncoder(prepared.name(), prepared.hash(), pieces, transformer, earlier);
    } catch (OrtException | IllegalArgumentException e) {
      throw Prepared.unsupported(model, e);
    }
  }
}
