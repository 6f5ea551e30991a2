package dev.graft.store;

import java.nio.ByteBuffer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A part of a model file, with the version of its layout.
 *
 * @param shared the part that it may refer to
 */
public record Section(int version, ByteBuffer bytes, @Nullable SharedPart shared) {
  public Section(int version, ByteBuffer bytes) {
    this(version, bytes, null);
  }

  public static Section of(int version, Consumer<SectionWriter> encoder) {
    SectionWriter out = new SectionWriter();
    encoder.accept(out);
    return new Section(version, ByteBuffer.wrap(out.toBytes()), out.shared());
  }

  /** A reader from its start; messages name this file. */
  public SectionReader open(String file) {
    return new SectionReader(file, this);
  }

  /** Decodes it, and refuses it if anything is left over. */
  public <T> T decode(String file, Function<SectionReader, T> decoder) {
    SectionReader in = open(file);
    T value = decoder.apply(in);
    in.require(in.isAtEnd(), "a section goes on after its end");
    return value;
  }
}
