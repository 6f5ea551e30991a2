package dev.graft.neural;

import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;

/** The feature keys that have a row in an embedding table. Immutable; it only ever grows. */
public final class Vocabulary {
  public static final Vocabulary EMPTY = new Vocabulary(new long[0]);

  private final long[] keys;
  private final Long2IntOpenHashMap rows;

  private Vocabulary(long[] keys) {
    this.keys = keys;
    rows = new Long2IntOpenHashMap(keys.length, 0.5f);
    rows.defaultReturnValue(-1);
    for (int row = 0; row < keys.length; row++) {
      rows.put(keys[row], row);
    }
  }

  /** These keys, then the new ones among {@code more}, sorted so as to hide the text's order. */
  public Vocabulary plus(LongList more) {
    LongArrayList all = new LongArrayList(keys);
    more.longStream().filter(key -> row(key) < 0).sorted().distinct().forEach(all::add);
    return new Vocabulary(all.toLongArray());
  }

  public int size() {
    return keys.length;
  }

  /** A key's row, or -1. */
  public int row(long key) {
    return rows.get(key);
  }

  public long key(int row) {
    return keys[row];
  }

  public void write(SectionWriter out) {
    out.writeLongs(keys);
  }

  public static Vocabulary read(SectionReader in) {
    return new Vocabulary(in.readLongs());
  }
}
