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
      return load(DefaultEncoder.read(), DefaultEncoder.NAME, DefaultEncoder.NAME);
    }

    EncoderFiles files = EncoderFiles.in(folder);
    return load(Prepared.from(files), files.model(), files.tokenizer());
  }

  /** Messages name the model and the tokenizer as given. */
  private static WordEncoder load(Prepared prepared, Object model, Object tokenizer) {
    SubwordTokenizer pieces;
    try {
      pieces = new SubwordTokenizer(prepared.tokenizer());
    } catch (RuntimeException e) {
      throw new GraftException(tokenizer + ": not a tokenizer: " + e.getMessage(), e);
    }
    try {
      Transformer transformer = new Transformer(prepared.graph());
      return new OnnxEncoder(prepared.name(), prepared.hash(), pieces, transformer);
    } catch (OrtException | IllegalArgumentException e) {
      throw Prepared.unsupported(model, e);
    }
  }
}
