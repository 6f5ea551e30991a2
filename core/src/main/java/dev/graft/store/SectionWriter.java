package dev.graft.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Collection;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Writes one section of a model file: little-endian numbers, and arrays after their lengths. */
public final class SectionWriter {
  private ByteBuffer buffer = ByteBuffer.allocate(1024).order(ByteOrder.LITTLE_ENDIAN);

  private @Nullable SharedPart shared;

  /** Refers to a part that other sections have too. A model has at most one. */
  public void writeShared(Section part) {
    shared = new SharedPart(part);
  }

  @Nullable SharedPart shared() {
    return shared;
  }

  public void writeInt(int value) {
    reserve(Integer.BYTES).putInt(value);
  }

  public void writeFloat(float value) {
    reserve(Float.BYTES).putFloat(value);
  }

  public void writeBoolean(boolean value) {
    writeInt(value ? 1 : 0);
  }

  public void writeBytes(byte[] values) {
    writeInt(values.length);
    reserve(values.length).put(values);
  }

  public void writeInts(int[] values) {
    array(values.length, Integer.BYTES).asIntBuffer().put(values);
  }

  public void writeLongs(long[] values) {
    array(values.length, Long.BYTES).asLongBuffer().put(values);
  }

  /**
   * If no value has a bit in its lower half, writes the count's complement and the upper halves.
   */
  public void writeFloats(float[] values) {
    int lower = 0;
    for (float value : values) {
      lower |= (short) Float.floatToRawIntBits(value);
    }
    if (lower != 0) {
      array(values.length, Float.BYTES).asFloatBuffer().put(values);
      return;
    }
    writeInt(~values.length);
    ByteBuffer room = reserve(Math.multiplyExact(values.length, Short.BYTES));
    for (float value : values) {
      room.putShort((short) (Float.floatToRawIntBits(value) >> Short.SIZE));
    }
  }

  public void writeString(String value) {
    writeBytes(value.getBytes(UTF_8));
  }

  public void writeStrings(Collection<String> values) {
    writeInt(values.size());
    values.forEach(this::writeString);
  }

  /** Writes whether there is a value, and then the value. */
  public <T> void writeOptional(@Nullable T value, BiConsumer<T, SectionWriter> encoder) {
    writeBoolean(value != null);
    if (value != null) {
      encoder.accept(value, this);
    }
  }

  public byte[] toBytes() {
    return Arrays.copyOf(buffer.array(), buffer.position());
  }

  /** Writes a length, and returns the room for that many elements. */
  private ByteBuffer array(int length, int elementBytes) {
    writeInt(length);
    int bytes = Math.multiplyExact(length, elementBytes);
    ByteBuffer room = reserve(bytes).slice().order(ByteOrder.LITTLE_ENDIAN);
    buffer.position(buffer.position() + bytes);
    return room;
  }

  private ByteBuffer reserve(int bytes) {
    if (buffer.remaining() < bytes) {
      int capacity = Math.max(Math.addExact(buffer.position(), bytes), 2 * buffer.capacity());
      buffer = ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN).put(buffer.flip());
    }
    return buffer;
  }
}
