package dev.graft.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graft.error.ModelException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads what a {@link SectionWriter} wrote. Every count is checked against the bytes left before
 * anything is allocated.
 */
public final class SectionReader {
  private final String file;
  private final ByteBuffer buffer;

  public SectionReader(String file, ByteBuffer bytes) {
    this.file = file;
    this.buffer = bytes.slice().order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Refuses the model unless something that a stage relies on holds. */
  public void require(boolean condition, String fault) {
    if (!condition) {
      throw new ModelException(
          file, ModelException.Reason.CORRUPT, "the model is damaged: " + fault);
    }
  }

  public boolean isAtEnd() {
    return !buffer.hasRemaining();
  }

  public int readInt() {
    require(buffer.remaining() >= Integer.BYTES, "a section ends early");
    return buffer.getInt();
  }

  public float readFloat() {
    return Float.intBitsToFloat(readInt());
  }

  public boolean readBoolean() {
    return readInt() != 0;
  }

  /** The number of elements that follow, each of at least the given size. */
  public int readCount(int elementBytes) {
    int count = readInt();
    require(
        count >= 0 && (long) count * elementBytes <= buffer.remaining(),
        "a count is larger than its section");
    return count;
  }

  public byte[] readBytes() {
    byte[] values = new byte[readCount(1)];
    buffer.get(values);
    return values;
  }

  public int[] readInts() {
    int[] values = new int[readCount(Integer.BYTES)];
    take(values.length * Integer.BYTES).asIntBuffer().get(values);
    return values;
  }

  public long[] readLongs() {
    long[] values = new long[readCount(Long.BYTES)];
    take(values.length * Long.BYTES).asLongBuffer().get(values);
    return values;
  }

  public float[] readFloats() {
    float[] values = new float[readCount(Float.BYTES)];
    take(values.length * Float.BYTES).asFloatBuffer().get(values);
    return values;
  }

  public String readString() {
    return new String(readBytes(), UTF_8);
  }

  public List<String> readStrings() {
    List<String> values = new ArrayList<>();
    for (int left = readCount(Integer.BYTES); left > 0; left--) {
      values.add(readString());
    }
    return values;
  }

  /** The whole section, however much of it has been read. */
  public byte[] toBytes() {
    byte[] bytes = new byte[buffer.limit()];
    buffer.get(0, bytes);
    return bytes;
  }

  /** A nested section, written as a byte array; its bytes are not copied. */
  SectionReader readSection() {
    return new SectionReader(file, take(readCount(1)));
  }

  private ByteBuffer take(int bytes) {
    ByteBuffer part = buffer.slice(buffer.position(), bytes).order(ByteOrder.LITTLE_ENDIAN);
    buffer.position(buffer.position() + bytes);
    return part;
  }
}
