package dev.graft.text;

import it.unimi.dsi.fastutil.floats.FloatArrays;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The vectors of a sentence's words, counted from 0. Immutable. A value takes one signed byte, and
 * a word one scale, so that a training set fits in memory.
 */
public final class WordVectors {
  private static final float LEVELS = 127;

  private final int width;
  private final float[] scales;
  private final byte[] values;

  /** What shared trunks have made of these vectors, if that is being kept. */
  private final @Nullable Map<Object, float[]> contexts;

  private WordVectors(int width, float[] scales, byte[] values) {
    this(width, scales, values, null);
  }

  private WordVectors(
      int width, float[] scales, byte[] values, @Nullable Map<Object, float[]> contexts) {
    this.contexts = contexts;
    this.width = width;
    this.scales = scales;
    this.values = values;
  }

  /** Rounds vectors that stand one word after another, {@code width} values each. */
  public static WordVectors of(float[] vectors, int width) {
    if (width <= 0 || vectors.length % width != 0) {
      throw new IllegalArgumentException(vectors.length + " values in vectors of " + width);
    }
    float[] scales = new float[vectors.length / width];
    byte[] values = new byte[vectors.length];
    for (int word = 0; word < scales.length; word++) {
      int from = word * width;
      // The bits of floats without a sign order as the floats do, and compare faster.
      int bits = 0;
      for (int i = from; i < from + width; i++) {
        bits = Math.max(bits, Float.floatToRawIntBits(vectors[i]) & Integer.MAX_VALUE);
      }
      float largest = Float.intBitsToFloat(bits);
      scales[word] = largest / LEVELS;
      float inverse = largest == 0 ? 0 : LEVELS / largest;
      for (int i = from; i < from + width; i++) {
        values[i] = (byte) (int) Math.rint(vectors[i] * inverse);
      }
    }
    return new WordVectors(width, scales, values);
  }

  /** The same vectors with room for {@link #contexts}, so that stages share one pass of a trunk. */
  public WordVectors keepingContexts() {
    return new WordVectors(width, scales, values, new ConcurrentHashMap<>());
  }

  /** Each shared trunk's output, word after word; null unless that is being kept. */
  public @Nullable Map<Object, float[]> contexts() {
    return contexts;
  }

  /** The number of words. */
  public int size() {
    return scales.length;
  }

  public int width() {
    return width;
  }

  /** Writes a word's {@link #width} values into {@code to}, from {@code offset} on. */
  public void copyTo(int word, float[] to, int offset) {
    float scale = scales[word];
    int from = word * width;
    for (int i = 0; i < width; i++) {
      to[offset + i] = scale * values[from + i];
    }
  }

  /** The same vectors, last word first. */
  public WordVectors reversed() {
    byte[] turned = new byte[values.length];
    for (int word = 0; word < size(); word++) {
      System.arraycopy(values, word * width, turned, (size() - 1 - word) * width, width);
    }
    return new WordVectors(width, FloatArrays.reverse(scales.clone()), turned);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof WordVectors that
        && width == that.width
        && Arrays.equals(scales, that.scales)
        && Arrays.equals(values, that.values);
  }

  @Override
  public int hashCode() {
    return Objects.hash(width, Arrays.hashCode(scales), Arrays.hashCode(values));
  }

  /** The length of {@link #toBytes} for this many words. */
  public static int bytes(int size, int width) {
    return Math.multiplyExact(size, width + Float.BYTES);
  }

  public byte[] toBytes() {
    ByteBuffer out = ByteBuffer.allocate(bytes(size(), width));
    out.put(values).asFloatBuffer().put(scales);
    return out.array();
  }

  /** Reads what {@link #toBytes} gave. */
  public static WordVectors read(ByteBuffer in, int size, int width) {
    WordVectors vectors = new WordVectors(width, new float[size], new byte[size * width]);
    in.get(vectors.values).asFloatBuffer().get(vectors.scales);
    return vectors;
  }
}
