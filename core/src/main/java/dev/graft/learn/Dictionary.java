package dev.graft.learn;

import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A word list's spellings, as hashes, and its irregular forms. Hashes are {@link Hashing#folded}.
 * Its keys stay sorted as they are stored, so that loading builds no table.
 */
public final class Dictionary {
  public static final Dictionary EMPTY = of(List.of());

  private static final int WORD = 0;
  private static final int NAME = 1;

  private final int[] keys;

  /** The keys of the irregular forms, and where each one's lemma ends among the letters. */
  private final int[] irregular;

  private final int[] ends;
  private final String letters;

  private Dictionary(int[] keys, int[] irregular, int[] ends, String letters) {
    this.keys = keys;
    this.irregular = irregular;
    this.ends = ends;
    this.letters = letters;
  }

  /**
   * Each entry is a spelling; or a lemma and its UPOS; or a form, its XPOS or UPOS and its lemma.
   */
  public static Dictionary of(List<List<String>> entries) {
    IntArrayList keys = new IntArrayList();
    Map<Integer, String> lemmas = new TreeMap<>();
    for (List<String> entry : entries) {
      String word = entry.get(0);
      if (entry.size() > 2) {
        lemmas.putIfAbsent(key(word, entry.get(1)), entry.get(2));
      } else if (entry.size() > 1) {
        keys.add(key(word, entry.get(1)));
      } else {
        keys.add(
            key(
                Hashing.folded(word, 0, word.length()),
                Character.isUpperCase(word.charAt(0)) ? NAME : WORD));
      }
    }
    int[] ends = lemmas.values().stream().mapToInt(String::length).toArray();
    Arrays.parallelPrefix(ends, Integer::sum);
    return new Dictionary(
        keys.intStream().sorted().distinct().toArray(),
        lemmas.keySet().stream().mapToInt(key -> key).toArray(),
        ends,
        String.join("", lemmas.values()));
  }

  private static int key(long word, long kind) {
    return (int) (Hashing.mix(word, kind) >>> 32);
  }

  private static int key(String word, String tag) {
    return key(Hashing.folded(word, 0, word.length()), Hashing.of(tag));
  }

  /** Hashes are spread evenly, so a key lies close to where its size puts it. */
  private boolean has(int key) {
    int guess = (int) ((((long) key - Integer.MIN_VALUE) * keys.length) >>> Integer.SIZE);
    for (int step = 0; step < 2 && keys.length > 0; step++) {
      long off = (((long) key - keys[guess]) * keys.length) >> Integer.SIZE;
      guess = (int) Math.max(0, Math.min(keys.length - 1, guess + off));
    }
    while (guess > 0 && keys[guess] > key) {
      guess--;
    }
    while (guess < keys.length && keys[guess] < key) {
      guess++;
    }
    return guess < keys.length && keys[guess] == key;
  }

  public boolean isEmpty() {
    return keys.length == 0;
  }

  /** Whether it is spelt in lower case. */
  public boolean isWord(long word) {
    return has(key(word, WORD));
  }

  /** 1 for a word in lower case, 2 for a name, 3 for both and 0 for neither. */
  public int kind(long word) {
    return (isWord(word) ? 1 : 0) + (has(key(word, NAME)) ? 2 : 0);
  }

  public boolean isLemma(String lemma, String upos) {
    return has(key(lemma, upos));
  }

  /** The lemma of an irregular form, or null. */
  public @Nullable String lemma(String form, String tag) {
    int at = Arrays.binarySearch(irregular, key(form, tag));
    return at < 0 ? null : letters.substring(at == 0 ? 0 : ends[at - 1], ends[at]);
  }

  public void write(SectionWriter out) {
    out.writeInts(keys);
    out.writeInts(irregular);
    out.writeInts(ends);
    out.writeString(letters);
  }

  public static Dictionary read(SectionReader in) {
    Dictionary read =
        new Dictionary(
            in.readInts(), in.readInts(), in.readInts(), in.requireField(in.readString()));
    boolean sound = read.ends.length == read.irregular.length;
    for (int i = 0; i < read.ends.length; i++) {
      sound &=
          read.ends[i] > (i == 0 ? 0 : read.ends[i - 1]) && read.ends[i] <= read.letters.length();
    }
    in.require(sound, "an irregular form has no lemma");
    return read;
  }
}
