package dev.graft.learn.linear;

import dev.graft.learn.Hashing;
import java.util.Arrays;

/** A reusable list of binary features, each a 32-bit key made from a template and its values. */
public final class FeatureBuffer {
  private int[] keys;
  private int size;

  public FeatureBuffer() {
    keys = new int[64];
  }

  private FeatureBuffer(int[] keys) {
    this.keys = keys;
    size = keys.length;
  }

  /** The key of a template's value. Part of the model format; negative templates are reserved. */
  static int key(int template, long value) {
    return (int) (Hashing.mix(value, template) >>> 32);
  }

  public void add(int template, long value) {
    append(key(template, value));
  }

  public void add(int template, long first, long second) {
    add(template, Hashing.mix(first, second));
  }

  public void add(int template, long first, long second, long third) {
    add(template, Hashing.mix(first, second), third);
  }

  public void add(int template, long first, long second, long third, long fourth) {
    add(template, Hashing.mix(first, second), third, fourth);
  }

  void addAll(FeatureBuffer other, int from, int to) {
    for (int i = from; i < to; i++) {
      append(other.keys[i]);
    }
  }

  private void append(int key) {
    if (size == keys.length) {
      keys = Arrays.copyOf(keys, 2 * size + 1);
    }
    keys[size++] = key;
  }

  public int size() {
    return size;
  }

  public void clear() {
    size = 0;
  }

  /** A copy without spare room, to keep as a training example. */
  public FeatureBuffer copy() {
    return new FeatureBuffer(Arrays.copyOf(keys, size));
  }

  int[] keys() {
    return keys;
  }
}
