package dev.graft.onnx;

import ai.djl.huggingface.tokenizers.jni.TokenizersLibrary;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * Loads Hugging Face's tokenizers from DJL's jar. DJL's own loader is left off the class path: it
 * reports to a telemetry service, probes for CUDA, and downloads a library if it finds a GPU.
 */
final class TokenizerLibrary {
  private static @Nullable TokenizersLibrary loaded;

  private TokenizerLibrary() {}

  static synchronized TokenizersLibrary get() {
    if (loaded == null) {
      try {
        load();
      } catch (IOException e) {
        throw new LinkageError("cannot unpack the tokenizer's library", e);
      }
      loaded = TokenizersLibrary.LIB;
    }
    return loaded;
  }

  private static void load() throws IOException {
    String name = System.getProperty("os.name");
    String system = name.startsWith("Win") ? "win" : name.startsWith("Mac") ? "osx" : "linux";
    String platform = system + "-" + System.getProperty("os.arch").replace("amd64", "x86_64");
    String library = System.mapLibraryName("tokenizers");
    List<String> files =
        system.equals("win")
            ? List.of("libwinpthread-1.dll", "libgcc_s_seh-1.dll", "libstdc++-6.dll", library)
            : List.of(library);
    Path folder = Files.createTempDirectory("graft-tokenizers");
    try {
      for (String file : files) {
        String resource = "/native/lib/" + platform + "/cpu/" + file;
        try (InputStream in = TokenizersLibrary.class.getResourceAsStream(resource)) {
          if (in == null) {
            throw new UnsatisfiedLinkError("no " + file + " for " + platform);
          }
          Files.copy(in, folder.resolve(file));
        }
        System.load(folder.resolve(file).toAbsolutePath().toString());
      }
    } finally {
      FileUtils.deleteQuietly(folder.toFile());
    }
  }
}
