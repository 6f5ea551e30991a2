package dev.graft.onnx;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Encoders as their makers published them. */
final class Originals {
  static final EncoderFiles MINI_LM = EncoderFiles.in(Path.of(System.getProperty("originals")));

  private Originals() {}

  /** Unpacks e5-small-v2, which has twelve layers and is quantised already. */
  static Path e5(Path folder) throws IOException {
    for (String file : new String[] {"e5-small-v2-q.onnx", "e5-small-v2-q-tokenizer.json"}) {
      try (InputStream in = Originals.class.getResourceAsStream("/" + file)) {
        Files.copy(in, folder.resolve(file));
      }
    }
    return folder;
  }

  static double cosine(float[] a, int fromA, float[] b, int fromB, int length) {
    double ab = 0;
    double aa = 0;
    double bb = 0;
    for (int i = 0; i < length; i++) {
      ab += a[fromA + i] * b[fromB + i];
      aa += a[fromA + i] * a[fromA + i];
      bb += b[fromB + i] * b[fromB + i];
    }
    return ab / Math.sqrt(aa * bb);
  }
}
