package dev.graft.store;

import java.nio.ByteBuffer;
import java.util.function.Consumer;
import java.util.function.Function;

/** A part of a model file, with the version of its layout. */
public record Section(int version, ByteBuffer bytes) {
  public static Section of(int version, Consumer<SectionWriter> encoder) {
    SectionWriter out = new SectionWriter();
    encoder.accept(out);
    return new Section(version, ByteBuffer.wrap(out.toBytes()));
  }

  /** A reader from its start; messages name this file. */
  public SectionReader open(String file) {
    return new SectionReader(file, version, bytes);
  }

  /** Decodes it, and refuses it if anything is left over. */
  public <T> T decode(String file, Function<SectionReader, T> decoder) {
    SectionReader in = open(file);
    T value = decoder.apply(in);
    in.require(in.isAtEnd(), "a section goes on after its end");
    return value;
  }
}
