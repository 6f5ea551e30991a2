package dev.graft.neural;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Scratch space that grows to the largest size asked for. */
public final class Buffer {
  private float[] values = new float[0];

  static List<Buffer> many(int count) {
    return Stream.generate(Buffer::new).limit(count).toList();
  }

  /** Room for this many floats, with any content. */
  public float[] room(int size) {
    if (values.length < size) {
      values = new float[size + size / 8];
    }
    return values;
  }

  public float[] zeros(int size) {
    Arrays.fill(room(size), 0, size, 0);
    return values;
  }

  /** What was last put here. */
  public float[] values() {
    return values;
  }
}
