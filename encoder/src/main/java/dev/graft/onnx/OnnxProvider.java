package dev.graft.onnx;

import ai.onnxruntime.OrtException;
import dev.graft.encode.EncoderProvider;
import dev.graft.encode.WordEncoder;
import dev.graft.error.GraftException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Opens encoders for {@link dev.graft.encode.Encoders}. */
public final class OnnxProvider implements EncoderProvider {
  @Override
  public WordEncoder open(@Nullable Path folder) {
    if (folder == null) {
      return load(DefaultEncoder.read(), Recipe.STANDARD, DefaultEncoder.NAME, DefaultEncoder.NAME);
    }
    return open(folder, Recipe.STANDARD);
  }

  public static WordEncoder open(Path folder, Recipe recipe) {
    EncoderFiles files = EncoderFiles.in(folder);
    return load(Prepared.from(files, recipe), recipe, files.model(), files.tokenizer());
  }

  private static WordEncoder load(
      Prepared prepared, Recipe recipe, Object model, Object tokenizer) {
    Pieces pieces;
    try {
      pieces = new Pieces(prepared.tokenizer(), recipe.opens(), recipe.closes());
    } catch (RuntimeException e) {
      throw new GraftException(tokenizer + ": not a tokenizer: " + e.getMessage(), e);
    }
    try {
      Transformer transformer = new Transformer(prepared.graph());
      return new OnnxEncoder(prepared.name(), prepared.hash(), pieces, transformer, recipe.mean());
    } catch (OrtException | IllegalArgumentException e) {
      throw Prepared.unsupported(model, e);
    }
  }
}
