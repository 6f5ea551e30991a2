package dev.graft.srl;

import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.Arrays;

/** Kinds of word that are common but next to never labelled, and so are not worth scoring. */
final class Filter {
  static final Filter NONE = new Filter(new LongOpenHashSet());

  /** A kind is blocked if fewer than one in this many are labelled. */
  private static final int RARITY = 100;

  private static final int MIN_SEEN = 100;

  /**
   * The weights have never met a blocked kind, so one or two labels on it are not worth opening it.
   */
  private static final int MIN_LABELLED = 3;

  private final LongOpenHashSet blocked;

  private Filter(LongOpenHashSet blocked) {
    this.blocked = blocked;
  }

  boolean blocks(long kind) {
    return blocked.contains(kind);
  }

  /** How often each kind was seen and labelled. */
  static final class Counts {
    private final Long2IntOpenHashMap seen = new Long2IntOpenHashMap();
    private final Long2IntOpenHashMap labelled = new Long2IntOpenHashMap();

    void add(long kind, boolean isLabelled) {
      seen.addTo(kind, 1);
      if (isLabelled) {
        labelled.addTo(kind, 1);
      }
    }

    private boolean isRare(long kind) {
      return (long) labelled.get(kind) * RARITY <= seen.get(kind);
    }

    Filter toFilter() {
      LongOpenHashSet blocked = new LongOpenHashSet(seen.keySet());
      blocked.removeIf((long kind) -> seen.get(kind) < MIN_SEEN || !isRare(kind));
      return new Filter(blocked);
    }

    /** Lets through what a new domain labels. It blocks no more: its labels may be partial. */
    Filter open(Filter filter) {
      LongOpenHashSet blocked = new LongOpenHashSet(filter.blocked);
      blocked.removeIf((long kind) -> !isRare(kind) && labelled.get(kind) >= MIN_LABELLED);
      return new Filter(blocked);
    }
  }

  void write(SectionWriter out) {
    long[] kinds = blocked.toLongArray();
    Arrays.sort(kinds);
    out.writeLongs(kinds);
  }

  static Filter read(SectionReader in) {
    return new Filter(new LongOpenHashSet(in.readLongs()));
  }
}
