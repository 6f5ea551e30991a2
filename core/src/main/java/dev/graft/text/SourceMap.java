package dev.graft.text;

import java.util.Map;
import java.util.TreeMap;

/**
 * Leads from a document's prose back to its file: to offsets, where markup was left out, and to
 * pages. It is filled once, in the order of the prose. All offsets count code points.
 */
public final class SourceMap {
  /** For text that is its own source. */
  public static final SourceMap NONE = new SourceMap();

  /** A stretch of prose, and that of the source which it stands for. */
  private record Stretch(long length, long from, long to) {}

  private final TreeMap<Long, Stretch> stretches = new TreeMap<>();
  private final TreeMap<Long, Integer> pages = new TreeMap<>();

  /** The prose of this length at {@code offset} stands for the source between two offsets. */
  public void add(long offset, long length, long from, long to) {
    stretches.put(offset, new Stretch(length, from, to));
  }

  /** The prose from here on stands on this page. */
  public void addPage(long offset, int page) {
    pages.put(offset, page);
  }

  /** The place in the source of something that starts here. */
  public long start(long offset) {
    Map.Entry<Long, Stretch> entry = stretches.isEmpty() ? null : stretches.floorEntry(offset);
    if (entry == null) {
      return offset;
    }
    return Math.min(entry.getValue().from + offset - entry.getKey(), entry.getValue().to - 1);
  }

  /** The same for something that ends here. */
  public long end(long offset) {
    Map.Entry<Long, Stretch> entry = stretches.isEmpty() ? null : stretches.lowerEntry(offset);
    return entry != null && offset - entry.getKey() == entry.getValue().length
        ? entry.getValue().to
        : start(offset - 1) + 1;
  }

  /** The page, counted from 1, or 0 if the file has none. */
  public int page(long offset) {
    Map.Entry<Long, Integer> entry = pages.floorEntry(offset);
    return entry == null ? 0 : entry.getValue();
  }
}
