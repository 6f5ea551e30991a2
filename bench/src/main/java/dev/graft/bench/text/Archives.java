package dev.graft.bench.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graft.format.Input;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** Reads the corpora that come as a {@code .tar.gz}. */
final class Archives {
  private Archives() {}

  /** The text of each file with this extension. */
  static List<String> read(Path archive, String extension) throws IOException {
    List<String> texts = new ArrayList<>();
    try (TarArchiveInputStream tar = new TarArchiveInputStream(Input.of(archive).bytes())) {
      for (TarArchiveEntry entry; (entry = tar.getNextEntry()) != null; ) {
        if (entry.getName().endsWith(extension)) {
          texts.add(new String(tar.readAllBytes(), UTF_8));
        }
      }
    }
    return texts;
  }
}
