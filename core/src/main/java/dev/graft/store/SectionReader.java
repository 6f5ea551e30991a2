package dev.graft.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.graft.error.ModelException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.ShortBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads what a {@link SectionWriter} wrote. Every count is checked against the bytes left before
 * anything is allocated, and every float is finite.
 */
public final class SectionReader {
  /** Far above any trained weight, and low enough that no network's sums overflow to NaN. */
  private static final float MAX_FLOAT = 1e6f;

  /** Floats are read in blocks, whose short loops the JIT compiles early. */
  private static final int BLOCK = 256;

  private final String file;
  private final ByteBuffer buffer;

  private final int version;
  private final @Nullable SharedPart shared;

  SectionReader(String file, Section section) {
    version = section.version();
    shared = section.shared();
    this.file = file;
    buffer = section.bytes().slice().order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Refuses the model unless something that a stage relies on holds. */
  public void require(boolean condition, String fault) {
    if (!condition) {
      throw damage(fault);
    }
  }

  /** The same refusal, for a loop that cannot afford a call on each turn. */
  public ModelException damage(String fault) {
    return new ModelException(
        file, ModelException.Reason.CORRUPT, "the model is damaged: " + fault);
  }

  /** The version of the section's layout. */
  public int version() {
    return version;
  }

  boolean isAtEnd() {
    return !buffer.hasRemaining();
  }

  /** Whether an optional part ends the section. Version 1 had no flag for it. */
  public boolean hasLastPart() {
    return version == 1 ? !isAtEnd() : readBoolean();
  }

  /** What {@link SectionWriter#writeShared} wrote: the same object for every section. */
  public <T> T readShared(Class<T> type, Function<SectionReader, T> decoder) {
    require(shared != null, "a shared part is missing");
    return requireNonNull(shared).decode(file, type, decoder);
  }

  public int readInt() {
    require(buffer.remaining() >= Integer.BYTES, "a section ends early");
    return buffer.getInt();
  }

  public float readFloat() {
    return checked(Float.intBitsToFloat(readInt()));
  }

  public boolean readBoolean() {
    return readInt() != 0;
  }

  /** The number of elements that follow, each of at least the given size. */
  public int readCount(int elementBytes) {
    return checkedCount(readInt(), elementBytes);
  }

  private int checkedCount(int count, int elementBytes) {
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

  /** Reads either form of {@link SectionWriter#writeFloats}. */
  public float[] readFloats() {
    int count = readInt();
    float[] values;
    if (count < 0) {
      values = new float[checkedCount(~count, Short.BYTES)];
      ShortBuffer halves = take(values.length * Short.BYTES).asShortBuffer();
      short[] block = new short[Math.min(BLOCK, values.length)];
      for (int at = 0; at < values.length; at += BLOCK) {
        int size = Math.min(BLOCK, values.length - at);
        halves.get(block, 0, size);
        widen(block, size, values, at);
      }
    } else {
      values = new float[checkedCount(count, Float.BYTES)];
      take(values.length * Float.BYTES).asFloatBuffer().get(values);
    }
    for (int at = 0; at < values.length; at += BLOCK) {
      require(
          areInRange(values, at, Math.min(values.length, at + BLOCK)), "a weight is out of range");
    }
    return values;
  }

  private static void widen(short[] halves, int size, float[] values, int at) {
    for (int i = 0; i < size; i++) {
      values[at + i] = Float.intBitsToFloat(halves[i] << Short.SIZE);
    }
  }

  private static boolean areInRange(float[] values, int from, int to) {
    for (int i = from; i < to; i++) {
      if (!(values[i] <= MAX_FLOAT && values[i] >= -MAX_FLOAT)) {
        return false;
      }
    }
    return true;
  }

  private float checked(float value) {
    require(Math.abs(value) <= MAX_FLOAT, "a weight is out of range");
    return value;
  }

  public String readString() {
    return new String(readBytes(), UTF_8);
  }

  /** Refuses a value for the output that would add a column or a line to it. */
  public String requireField(String value) {
    require(
        value.indexOf('\t') < 0 && value.indexOf('\n') < 0, "a label has a tab or a line break");
    return value;
  }

  public List<String> readStrings() {
    List<String> values = new ArrayList<>();
    for (int left = readCount(Integer.BYTES); left > 0; left--) {
      values.add(readString());
    }
    return values;
  }

  /** An array of bytes, which are not copied. */
  ByteBuffer readSlice() {
    return take(readCount(1));
  }

  private ByteBuffer take(int bytes) {
    ByteBuffer part = buffer.slice(buffer.position(), bytes).order(ByteOrder.LITTLE_ENDIAN);
    buffer.position(buffer.position() + bytes);
    return part;
  }
}
