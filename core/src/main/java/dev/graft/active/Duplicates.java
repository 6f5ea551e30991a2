package dev.graft.active;

import dev.graft.learn.Hashing;
import dev.graft.text.Sentence;
import dev.graft.text.Tokens;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Arrays;

/**
 * Remembers sentences, to recognise their copies. A near-duplicate differs in case, numbers and
 * punctuation, and in at most one word in twelve; MinHash over word pairs finds its original.
 */
final class Duplicates {
  private static final int BANDS = 8;
  private static final int ROWS = 2;
  static final int WORDS_PER_EDIT = 12;

  /** Bounds the time of a comparison, however long the sentences. */
  private static final int MAX_EDITS = 8;

  private final LongSet texts = new LongOpenHashSet();
  private final Long2ObjectMap<int[]> bands = new Long2ObjectOpenHashMap<>();

  /** What a sentence is compared by. */
  record Signature(long text, int[] words, long[] bands) {
    static Signature of(Sentence sentence) {
      IntArrayList words = new IntArrayList();
      for (int id = 1; id <= sentence.size(); id++) {
        String form = sentence.form(id);
        if (hasLetter(form)) {
          words.add(Long.hashCode(Hashing.folded(form, 0, form.length())));
        }
      }
      // Ids repeat between files, so the text decides; spaces do not, as tokens get corrected.
      StringBuilder text = new StringBuilder();
      Tokens.of(sentence).forEach(token -> text.append(token.form().replace(" ", "")));
      int[] hashes = words.toIntArray();
      return new Signature(Hashing.of(text.toString()), hashes, bands(hashes));
    }

    private static boolean hasLetter(String form) {
      for (int i = 0; i < form.length(); i++) {
        if (Character.isAlphabetic(form.codePointAt(i))) {
          return true;
        }
      }
      return false;
    }

    private static long[] bands(int[] words) {
      long[] minima = new long[BANDS * ROWS];
      Arrays.fill(minima, Long.MAX_VALUE);
      for (int i = 0; i <= words.length; i++) {
        long pair = Hashing.mix(i == 0 ? 0 : words[i - 1], i == words.length ? 0 : words[i]);
        for (int k = 0; k < minima.length; k++) {
          pair = Hashing.mix(pair, k);
          minima[k] = Math.min(minima[k], pair);
        }
      }
      long[] bands = new long[BANDS];
      for (int k = 0; k < minima.length; k++) {
        bands[k / ROWS] = Hashing.mix(bands[k / ROWS], minima[k]);
      }
      return bands;
    }
  }

  boolean hasCopy(Signature sentence) {
    return texts.contains(sentence.text);
  }

  boolean hasNearCopy(Signature sentence) {
    for (long band : sentence.bands) {
      int[] other = bands.get(band);
      if (other != null && areNear(sentence.words, other)) {
        return true;
      }
    }
    return false;
  }

  void add(Signature sentence) {
    texts.add(sentence.text);
    for (long band : sentence.bands) {
      bands.put(band, sentence.words);
    }
  }

  int size() {
    return texts.size();
  }

  /** Levenshtein's distance, computed only near the diagonal. */
  static boolean areNear(int[] first, int[] second) {
    int limit = Math.min(MAX_EDITS, Math.max(first.length, second.length) / WORDS_PER_EDIT);
    if (Math.abs(first.length - second.length) > limit) {
      return false;
    }
    int[] row = new int[second.length + 1];
    Arrays.setAll(row, j -> j);
    for (int i = 1; i <= first.length; i++) {
      int from = Math.max(1, i - limit);
      int diagonal = row[from - 1];
      row[from - 1] = from == 1 ? i : limit + 1;
      for (int j = from; j <= Math.min(second.length, i + limit); j++) {
        int replaced = diagonal + (first[i - 1] == second[j - 1] ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, 1 + Math.min(row[j], row[j - 1]));
      }
    }
    return row[second.length] <= limit;
  }
}
