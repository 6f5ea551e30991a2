package dev.graft.workbench.store;

import dev.graft.format.Corpus;
import dev.graft.format.Failures;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.text.Sentence;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterOutputStream;

/**
 * Sentences as the database holds them. JSON Lines is the one format that loses nothing, and zlib
 * takes most of its bulk away.
 */
public final class Packed {
  static final String ORIGIN = "the workbench";

  private Packed() {}

  public static byte[] of(Sentence sentence) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new DeflaterOutputStream(packed)) {
      out.write(Corpus.toString(List.of(sentence), Format.JSONL).getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return packed.toByteArray();
  }

  public static List<Sentence> read(List<byte[]> sentences) {
    ByteArrayOutputStream lines = new ByteArrayOutputStream();
    for (byte[] packed : sentences) {
      try (OutputStream out = new InflaterOutputStream(lines)) {
        out.write(packed);
      } catch (IOException e) {
        throw Failures.cannot("read", "the workbench's database", e);
      }
    }
    Input input = Input.of(ORIGIN, new ByteArrayInputStream(lines.toByteArray()));
    return Corpus.read(input.withFormat(Format.JSONL));
  }
}
