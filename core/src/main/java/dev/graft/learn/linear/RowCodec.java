package dev.graft.learn.linear;

import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import it.unimi.dsi.fastutil.io.FastByteArrayOutputStream;
import java.util.Arrays;

/**
 * Rows in a model file, at about three bytes a row and two a weight. Each row, by ascending key, is
 * a run of base-128 numbers: the step from the last key, the size, then each label's step from the
 * last label with its weight in zigzag form.
 */
final class RowCodec {
  /** The longest run of taken slots in a half-empty table. By chance it has under a hundred. */
  private static final int MAX_CROWD = 1000;

  private final SectionReader in;
  private final byte[] bytes;
  private int at;

  private RowCodec(SectionReader in) {
    this.in = in;
    bytes = in.readBytes();
  }

  static void write(Rows rows, SectionWriter out) {
    FastByteArrayOutputStream bytes = new FastByteArrayOutputStream();
    int[] labels = new int[rows.width()];
    float[] weights = new float[rows.width()];
    int count = 0;
    int lastKey = 0;
    for (int key : rows.keys()) {
      int size = rows.copyRow(key, labels, weights);
      if (size > 0) {
        append(bytes, key - lastKey);
        appendRow(bytes, labels, weights, size);
        lastKey = key;
        count++;
      }
    }
    out.writeInt(rows.width());
    out.writeInt(count);
    out.writeBytes(Arrays.copyOf(bytes.array, bytes.length));
  }

  private static void appendRow(
      FastByteArrayOutputStream bytes, int[] labels, float[] weights, int size) {
    append(bytes, size);
    for (int i = 0; i < size; i++) {
      int weight = Math.round(weights[i] * LinearModel.RESOLUTION);
      append(bytes, labels[i] - (i == 0 ? -1 : labels[i - 1]));
      append(bytes, (weight << 1) ^ (weight >> 31));
    }
  }

  private static void append(FastByteArrayOutputStream bytes, int number) {
    for (; (number & ~0x7f) != 0; number >>>= 7) {
      bytes.write(number | 0x80);
    }
    bytes.write(number);
  }

  static Rows read(SectionReader in) {
    int width = in.readInt();
    in.require(width >= 0 && width <= LinearModel.MAX_LABELS, "a label count is out of range");
    int count = in.readCount(4);
    RowCodec codec = new RowCodec(in);
    Rows rows = new Rows(width, count, codec.bytes.length);
    int[] labels = new int[width];
    float[] weights = new float[width];
    long key = 0;
    long slot = (1L << Integer.SIZE) / (2L * count + 1);
    long crowd = 0;
    for (int left = count; left > 0; left--) {
      long step = Integer.toUnsignedLong(codec.next());
      key += step;
      // Keys are hashes, and so evenly spread. Crowded ones would make the table quadratic.
      crowd = Math.max(0, crowd - step) + slot;
      in.require(
          key >> Integer.SIZE == 0 && crowd <= MAX_CROWD * slot,
          "the features' keys are not hashes");
      rows.put((int) key, labels, weights, codec.nextRow(labels, weights));
    }
    return rows;
  }

  private int nextRow(int[] labels, float[] weights) {
    int size = next();
    in.require(size > 0 && size <= labels.length, "a feature has too many weights");
    for (int i = 0, label = -1; i < size; i++) {
      int step = next();
      in.require(step > 0 && step < labels.length - label, "a weight has no label");
      label += step;
      labels[i] = label;
      int zigzag = next();
      weights[i] = ((zigzag >>> 1) ^ -(zigzag & 1)) / LinearModel.RESOLUTION;
    }
    return size;
  }

  private int next() {
    int number = 0;
    for (int shift = 0; ; shift += 7) {
      in.require(at < bytes.length, "the weights end early");
      byte part = bytes[at++];
      number |= (part & 0x7f) << shift;
      if (part >= 0) {
        return number;
      }
    }
  }
}
