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

  /** Rows come in no order of size, so one part in this many shows the room that all need. */
  private static final int SAMPLE = 32;

  private static final int RUN = 64;

  private final SectionReader in;
  private final byte[] bytes;
  private final int[] labels;
  private final float[] weights;
  private final long slot;
  private int at;
  private long key;
  private long crowd;

  private RowCodec(SectionReader in, byte[] bytes, int width, int count) {
    this.in = in;
    this.bytes = bytes;
    labels = new int[width];
    weights = new float[width];
    slot = (1L << Integer.SIZE) / (2L * count + 1);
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

  static WeightTable read(SectionReader in) {
    int width = in.readInt();
    in.require(width >= 0 && width <= LinearModel.MAX_LABELS, "a label count is out of range");
    int count = in.readCount(4);
    byte[] bytes = in.readBytes();
    if (width > 0 && width <= NarrowRows.MAX_WIDTH) {
      RowCodec codec = new RowCodec(in, bytes, width, count);
      NarrowRows rows = new NarrowRows(width, count, 2 * MAX_CROWD);
      int done = 0;
      while (done < count && codec.nextRows(Math.min(RUN, count - done), rows)) {
        done += RUN;
      }
      if (done >= count) {
        return rows;
      }
    }
    RowCodec codec = new RowCodec(in, bytes, width, count);
    Rows rows = new Rows(width, count, codec.bytes.length / SAMPLE);
    // Short runs, since the JIT compiles a method that is often called sooner than a long loop.
    for (int done = 0; done < count; done += RUN) {
      if (done / RUN == count / RUN / SAMPLE + 1) {
        rows.reserve((double) codec.bytes.length / codec.at);
      }
      codec.nextRows(Math.min(RUN, count - done), rows);
    }
    return rows;
  }

  private void nextRows(int count, Rows rows) {
    for (int left = count; left > 0; left--) {
      rows.put(nextKey(), labels, weights, nextRow());
    }
  }

  private boolean nextRows(int count, NarrowRows rows) {
    boolean fit = true;
    for (int left = count; left > 0; left--) {
      fit &= rows.append(nextKey(), labels, weights, nextRow());
    }
    return fit;
  }

  private int nextKey() {
    long step = Integer.toUnsignedLong(next());
    key += step;
    // Keys are hashes, and so evenly spread. Crowded ones would make the table quadratic.
    crowd = Math.max(0, crowd - step) + slot;
    if (key >> Integer.SIZE != 0 || crowd > MAX_CROWD * slot) {
      throw in.damage("the features' keys are not hashes");
    }
    return (int) key;
  }

  private int nextRow() {
    int size = next();
    if (size <= 0 || size > labels.length) {
      throw in.damage("a feature has too many weights");
    }
    for (int i = 0, label = -1; i < size; i++) {
      int step = next();
      if (step <= 0 || step >= labels.length - label) {
        throw in.damage("a weight has no label");
      }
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
      if (at == bytes.length) {
        throw in.damage("the weights end early");
      }
      byte part = bytes[at++];
      number |= (part & 0x7f) << shift;
      if (part >= 0) {
        return number;
      }
    }
  }
}
