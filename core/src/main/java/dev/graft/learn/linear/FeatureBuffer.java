package dev.graft.learn.linear;

import java.util.Arrays;

/** A reusable list of binary features, each a 32-bit key made from a template and its values. */
public final class FeatureBuffer {
  private int[] keys;
  private int size;

  public FeatureBuffer() {
    keys = new int[1024];
  }

  private FeatureBuffer(int[] keys) {
    this.keys = keys;
    size = keys.length;
  }

  /** The key of a template's value. Part of the model format; negative templates are reserved. */
  static int key(int template, long value) {
    return key(template, value, 0, 0, 0);
  }

  /** Multilinear hashing: the top half of a sum of products with large odd numbers. */
  private static int key(int template, long first, long second, long third, long fourth) {
    long sum =
        template * 0xbf58476d1ce4e5b9L
            + first * 0x9e3779b97f4a7c15L
            + second * 0x94d049bb133111ebL
            + third * 0xc2b2ae3d27d4eb4fL
            + fourth * 0xff51afd7ed558ccdL;
    return (int) (sum >>> 32);
  }

  public void add(int template, long value) {
    append(key(template, value, 0, 0, 0));
  }

  public void add(int template, long first, long second) {
    append(key(template, first, second, 0, 0));
  }

  public void add(int template, long first, long second, long third) {
    append(key(template, first, second, third, 0));
  }

  public void add(int template, long first, long second, long third, long fourth) {
    append(key(template, first, second, third, fourth));
  }

  void addAll(FeatureBuffer other, int from, int to) {
    for (int i = from; i < to; i++) {
      append(other.keys[i]);
    }
  }

  private void append(int key) {
    if (size == keys.length) {
      grow();
    }
    keys[size++] = key;
  }

  private void grow() {
    keys = Arrays.copyOf(keys, 2 * size + 1);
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
