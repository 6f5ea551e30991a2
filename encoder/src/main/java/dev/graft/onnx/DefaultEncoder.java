package dev.graft.onnx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graft.error.GraftException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The default English encoder, all-MiniLM-L6-v2. The build takes it from Maven and prepares it, so
 * that this module's jar holds a fifth of its bytes and a run only has to load them.
 */
public final class DefaultEncoder {
  static final String NAME = "all-MiniLM-L6-v2";

  private static final String FOLDER = "dev/graft/onnx/default/";
  private static final String HASH = "hash.txt";
  private static final String GRAPH = "model.onnx";
  private static final String TOKENIZER = "tokenizer.json";

  private DefaultEncoder() {}

  /** The build's step: takes the folder of the original files, and the folder of classes. */
  public static void main(String[] args) throws IOException {
    Prepared prepared = Prepared.from(EncoderFiles.in(Path.of(args[0])));
    Path folder = Files.createDirectories(Path.of(args[1], FOLDER));
    Files.write(folder.resolve(GRAPH), prepared.graph());
    Files.writeString(folder.resolve(TOKENIZER), prepared.tokenizer());
    Files.writeString(folder.resolve(HASH), prepared.hash());
  }

  static Prepared read() {
    return new Prepared(
        NAME, new String(read(HASH), UTF_8), read(GRAPH), new String(read(TOKENIZER), UTF_8));
  }

  private static byte[] read(String file) {
    try (InputStream in = DefaultEncoder.class.getResourceAsStream("/" + FOLDER + file)) {
      if (in == null) {
        throw new GraftException(FOLDER + file + ": missing from graft-encoder's jar");
      }
      return in.readAllBytes();
    } catch (IOException e) {
      throw new GraftException(FOLDER + file + ": damaged in graft-encoder's jar (" + e + ")", e);
    }
  }
}
