package dev.graft.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graft.error.GraftException;
import dev.graft.srl.Frames;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** PropBank's frame files, alone and in an archive. */
final class FramesTarget implements Target {
  private static final byte[] FRAME =
      """
      <?xml version="1.0" encoding="UTF-8"?>
      <!DOCTYPE frameset SYSTEM "frameset.dtd">
      <frameset><predicate lemma="deny"><roleset id="deny.01" name="say &quot;no&quot;">
      <aliases><alias pos="v">deny</alias></aliases>
      <roles><role n="0" f="PAG" descr="denier"/><role n="m" descr="when"/></roles>
      <example><arg>never closed</example>
      </roleset></predicate></frameset>
      """
          .getBytes(UTF_8);

  @Override
  public List<byte[]> seeds() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (TarArchiveOutputStream tar = new TarArchiveOutputStream(bytes)) {
      TarArchiveEntry entry = new TarArchiveEntry("frames/deny.xml");
      entry.setSize(FRAME.length);
      entry.setModTime(0);
      tar.putArchiveEntry(entry);
      tar.write(FRAME);
      tar.closeArchiveEntry();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return List.of(FRAME, bytes.toByteArray());
  }

  @Override
  public void run(byte[] input) {
    try {
      Path file =
          Files.createTempFile("frames", input.length > 0 && input[0] == 'f' ? ".tar" : ".xml");
      try {
        Frames.read(Files.write(file, input));
      } catch (GraftException e) {
        Uses.checkRefusal(e, file.toRealPath().getParent().toString());
      } finally {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
