package dev.graft.onnx;

import dev.graft.format.bytes.AtomicFile;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Keeps the graphs that were built from safetensors, since building one takes seconds. A fault in
 * the cache only costs that time again.
 */
record PreparedCache(Path folder, Layers layers) {
  Prepared get(EncoderFiles files) {
    Path entry;
    String state;
    try {
      entry = folder.resolve(DigestUtils.sha256Hex(files.model().toRealPath() + " " + layers));
      state = state(files);
    } catch (IOException e) {
      return Prepared.from(files, layers);
    }
    return read(entry, state, files)
        .orElseGet(() -> kept(entry, files.model(), state, Prepared.from(files, layers)));
  }

  private String state(EncoderFiles files) throws IOException {
    StringBuilder state = new StringBuilder(layers.recipe);
    for (Path file : List.of(files.model(), files.config(), files.tokenizer())) {
      state
          .append(' ')
          .append(Files.size(file))
          .append(' ')
          .append(Files.getLastModifiedTime(file));
    }
    return state.toString();
  }

  private static Optional<Prepared> read(Path entry, String state, EncoderFiles files) {
    try (DataInputStream in = new DataInputStream(Files.newInputStream(entry))) {
      if (!in.readUTF().equals(state)) {
        return Optional.empty();
      }
      String hash = in.readUTF();
      long checksum = in.readLong();
      byte[] graph = new byte[in.available()];
      in.readFully(graph);
      return checksum == checksum(hash, graph)
          ? Optional.of(
              new Prepared(files.name(), hash, graph, Prepared.readTokenizer(files.tokenizer())))
          : Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  private Prepared kept(Path entry, Path source, String state, Prepared prepared) {
    try {
      Files.createDirectories(folder);
      try (AtomicFile file = new AtomicFile(entry, List.of(source))) {
        DataOutputStream out = new DataOutputStream(file);
        out.writeUTF(state);
        out.writeUTF(prepared.hash());
        out.writeLong(checksum(prepared.hash(), prepared.graph()));
        out.write(prepared.graph());
        file.commit();
      }
    } catch (IOException e) {
      // The next run builds it again.
    }
    return prepared;
  }

  private static long checksum(String hash, byte[] graph) {
    CRC32 crc = new CRC32();
    crc.update(hash.getBytes(StandardCharsets.UTF_8));
    crc.update(graph);
    return crc.getValue();
  }
}
