package dev.graft.learn;

import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** How often each label was seen with each key, such as a word. It keeps only the keys' hashes. */
public final class Lexicon {
  public static final Lexicon EMPTY = new Lexicon(new Int2ObjectOpenHashMap<>());

  /** A label is a slip if the most frequent one is more than this many times as frequent. */
  private static final long SLIP = 150;

  /** The labels of one key, the most frequent first. */
  public static final class Entry {
    public static final Entry NONE = new Entry(new int[0], new int[0]);

    public final int[] labels;
    public final int[] counts;
    public final int total;

    /** The labels without those that are so rare here as to be slips. */
    public final int[] likely;

    /** The hash of the set of labels that are not rare here: the key's ambiguity class. */
    public final int signature;

    Entry(int[] labels, int[] counts) {
      this.labels = labels;
      this.counts = counts;
      int sum = 0;
      for (int count : counts) {
        sum += count;
      }
      int hash = 0;
      for (int i = 0; i < labels.length && 20L * counts[i] >= sum; i++) {
        hash += (int) Hashing.mix(labels[i], 0);
      }
      int size = 0;
      while (size < labels.length && SLIP * counts[size] >= counts[0]) {
        size++;
      }
      likely = size == labels.length ? labels : Arrays.copyOf(labels, size);
      total = sum;
      signature = hash;
    }

    /** The most frequent label, or -1. */
    public int top() {
      return labels.length == 0 ? -1 : labels[0];
    }

    public int count(int label) {
      for (int i = 0; i < labels.length; i++) {
        if (labels[i] == label) {
          return counts[i];
        }
      }
      return 0;
    }
  }

  /** Collects observations. */
  public static final class Tally {
    private long[] pairs = new long[1024];
    private int size;

    public void add(int template, long value, int label) {
      if (size == pairs.length) {
        pairs = Arrays.copyOf(pairs, 2 * size);
      }
      pairs[size++] = (long) key(template, value) << 32 | label;
    }

    public Lexicon count() {
      Arrays.sort(pairs, 0, size);
      Int2ObjectOpenHashMap<Entry> entries = new Int2ObjectOpenHashMap<>();
      IntArrayList labels = new IntArrayList();
      IntArrayList counts = new IntArrayList();
      for (int i = 0, run = 1; i < size; i++, run++) {
        if (i + 1 == size || pairs[i + 1] != pairs[i]) {
          labels.add((int) pairs[i]);
          counts.add(run);
          run = 0;
        }
        if (i + 1 == size || pairs[i + 1] >> 32 != pairs[i] >> 32) {
          entries.put((int) (pairs[i] >> 32), sorted(labels.toIntArray(), counts.toIntArray()));
          labels.clear();
          counts.clear();
        }
      }
      return new Lexicon(entries);
    }
  }

  private final Int2ObjectOpenHashMap<Entry> entries;

  private Lexicon(Int2ObjectOpenHashMap<Entry> entries) {
    this.entries = entries;
  }

  private static int key(int template, long value) {
    return (int) (Hashing.mix(value, template) >>> 32);
  }

  public Entry get(int template, long value) {
    return entries.getOrDefault(key(template, value), Entry.NONE);
  }

  /**
   * This lexicon with a newer one's observations.
   *
   * @param inertia the most that a key's old observations together may weigh against the new ones,
   *     so that a few sentences can outvote a large treebank; infinity for a plain sum
   */
  Lexicon plus(Lexicon newer, double inertia) {
    if (entries.isEmpty()) {
      return newer;
    }
    Int2ObjectOpenHashMap<Entry> sum = entries.clone();
    newer.entries.forEach(
        (key, entry) -> {
          Entry old = sum.get((int) key);
          sum.put((int) key, old == null ? entry : merge(old, entry, inertia));
        });
    return new Lexicon(sum);
  }

  private static Entry merge(Entry old, Entry newer, double inertia) {
    IntArrayList labels = new IntArrayList(newer.labels);
    for (int label : old.labels) {
      if (newer.count(label) == 0) {
        labels.add(label);
      }
    }
    double weight = Math.min(old.total, inertia);
    double scale = Math.min((double) old.total + newer.total, 1e9) / (weight + newer.total);
    int[] counts = new int[labels.size()];
    for (int i = 0; i < counts.length; i++) {
      int label = labels.getInt(i);
      double count = newer.count(label) + weight * old.count(label) / old.total;
      counts[i] = (int) Math.max(1, Math.round(scale * count));
    }
    return sorted(labels.toIntArray(), counts);
  }

  /** Sorts by insertion, which keeps equal counts in their order. */
  private static Entry sorted(int[] labels, int[] counts) {
    for (int i = 1; i < labels.length; i++) {
      for (int j = i; j > 0 && counts[j] > counts[j - 1]; j--) {
        IntArrays.swap(labels, j, j - 1);
        IntArrays.swap(counts, j, j - 1);
      }
    }
    return new Entry(labels, counts);
  }

  /** Most keys were seen once or twice, so equal entries are written once and shared on reading. */
  public void write(SectionWriter out) {
    int[] keys = entries.keySet().toIntArray();
    Arrays.sort(keys);
    Map<IntArrayList, IntArrayList> groups = new LinkedHashMap<>();
    IdentityHashMap<Entry, IntArrayList> groupOf = new IdentityHashMap<>();
    for (int key : keys) {
      groupOf
          .computeIfAbsent(
              entries.get(key),
              entry -> {
                IntArrayList content = new IntArrayList(entry.labels);
                content.addElements(content.size(), entry.counts);
                return groups.computeIfAbsent(content, unused -> new IntArrayList());
              })
          .add(key);
    }
    IntArrayList packed = new IntArrayList();
    groups.forEach(
        (content, members) -> {
          packed.add(content.size() / 2);
          packed.add(members.size());
          packed.addAll(content);
          packed.addAll(members);
        });
    out.writeInts(packed.toIntArray());
  }

  /** Reads a lexicon whose labels must all be below {@code labelCount}. */
  public static Lexicon read(SectionReader in, int labelCount) {
    int[] packed = in.readInts();
    Int2ObjectOpenHashMap<Entry> entries = new Int2ObjectOpenHashMap<>(packed.length * 2 / 3);
    for (int at = 0; at < packed.length; ) {
      in.require(at + 2 < packed.length, "a lexicon ends early");
      int size = packed[at++];
      int members = packed[at++];
      in.require(
          size > 0 && members > 0 && 2L * size + members <= packed.length - at,
          "a lexicon ends early");
      Entry entry =
          new Entry(
              Arrays.copyOfRange(packed, at, at + size),
              Arrays.copyOfRange(packed, at + size, at + 2 * size));
      for (int label : entry.labels) {
        in.require(label >= 0 && label < labelCount, "a lexicon has an unknown label");
      }
      long total = 0;
      for (int count : entry.counts) {
        total += count;
        in.require(count > 0 && total == (int) total, "a lexicon's count is out of range");
      }
      for (at += 2 * size; members > 0; members--) {
        entries.put(packed[at++], entry);
      }
    }
    return new Lexicon(entries);
  }
}
