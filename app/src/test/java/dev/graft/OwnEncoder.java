package dev.graft;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;

/** A user's own encoder, e5-small-v2, and a model of the example domain that reads it. */
public final class OwnEncoder {
  public static final Path FOLDER = Path.of("target/e5-small");
  public static final Path MODEL = Path.of("target/e5-small.graft");

  /** Settings under which a run takes about a second. */
  public static final Map<String, Double> BRIEF =
      Map.of("tag.network.epochs", 4.0, "parse.epochs", 4.0);

  static {
    try {
      Files.createDirectories(FOLDER);
      for (String file : List.of("e5-small-v2-q.onnx", "e5-small-v2-q-tokenizer.json")) {
        try (InputStream in = OwnEncoder.class.getResourceAsStream("/" + file)) {
          Files.copy(in, FOLDER.resolve(file), StandardCopyOption.REPLACE_EXISTING);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Data data = Data.files(Path.of("../examples/protocols/train.conllu"));
    LearnOptions options = new LearnOptions().encoder(FOLDER);
    BRIEF.forEach(options::set);
    Graft.train(data, options).save(MODEL);
  }

  private OwnEncoder() {}
}
