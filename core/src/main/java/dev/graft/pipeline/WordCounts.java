package dev.graft.pipeline;

import dev.graft.learn.Hashing;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.MultiwordToken;
import dev.graft.text.Sentence;
import dev.graft.text.Tokens;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * How often a corpus has each word, by hash bucket, so it holds no text. Raw and tokenized text
 * must count alike, so a word here is a run of letters, a run of digits, or any other character.
 */
public final class WordCounts {
  private static final int BITS = 18;
  private static final int BUCKETS = 1 << BITS;

  static final WordCounts EMPTY = new WordCounts(new int[BUCKETS]);

  private final int[] counts;
  private final long total;
  private final int distinct;

  private WordCounts(int[] counts) {
    this.counts = counts;
    long sum = 0;
    int used = 0;
    for (int count : counts) {
      sum += count;
      used += count > 0 ? 1 : 0;
    }
    total = sum;
    distinct = used;
  }

  /** These counts and those of some more sentences. */
  WordCounts plus(List<Sentence> sentences) {
    int[] more = counts.clone();
    sentences.forEach(sentence -> forEachBucket(sentence, bucket -> more[bucket]++));
    return new WordCounts(more);
  }

  public long total() {
    return total;
  }

  /** The count of a run of letters, whatever its case. */
  public int count(String word) {
    return counts[bucket(word, 0, word.length())];
  }

  int count(int bucket) {
    return counts[bucket];
  }

  /** The buckets of so many words, drawn at their rates, and the same at every call. */
  IntStream sample(int size) {
    double[] ends = Arrays.stream(counts).asDoubleStream().toArray();
    Arrays.parallelPrefix(ends, Double::sum);
    // Half a count lies between two ends, so the search gives the bucket that spans it.

    return new SplittableRandom(1)
        .longs(size, 0, Math.max(1, total))
        .mapToInt(word -> -1 - Arrays.binarySearch(ends, word + 0.5));
  }

  int distinct() {
    return distinct;
  }

  static void forEachBucket(Sentence sentence, IntConsumer action) {
    for (MultiwordToken token : Tokens.of(sentence)) {
      forEachBucket(token.form(), action);
    }
  }

  static void forEachBucket(String text, IntConsumer action) {
    for (int from = 0, to; from < text.length(); from = to) {
      to = wordEnd(text, from);
      char first = text.charAt(from);
      if (first > ' ' && !Character.isSpaceChar(first)) {
        action.accept(bucket(text, from, to));
      }
    }
  }

  /** The words of a text that are letters, or an ideograph. */
  public static void forEachRunOfLetters(String text, Consumer<String> action) {
    for (int from = 0, to; from < text.length(); from = to) {
      to = wordEnd(text, from);
      if (Character.isAlphabetic(text.charAt(from))) {
        action.accept(text.substring(from, to));
      }
    }
  }

  private static int wordEnd(String text, int from) {
    char first = text.charAt(from);
    int to = from + 1;
    if (isLetter(first)) {
      while (to < text.length() && isLetter(text.charAt(to))) {
        to++;
      }
    } else if (Character.isDigit(first)) {
      while (to < text.length() && Character.isDigit(text.charAt(to))) {
        to++;
      }
    }
    return to;
  }

  /** Ideographs stand alone, as no spaces part their words. */
  private static boolean isLetter(char c) {
    return Character.isAlphabetic(c) && !Character.isIdeographic(c);
  }

  private static int bucket(String text, int from, int to) {
    return (int) (Hashing.mix(Hashing.folded(text, from, to), 0) >>> (Long.SIZE - BITS));
  }

  void write(SectionWriter out) {
    int[] used = IntStream.range(0, BUCKETS).filter(bucket -> counts[bucket] > 0).toArray();
    out.writeInts(used);
    out.writeInts(Arrays.stream(used).map(bucket -> counts[bucket]).toArray());
  }

  static WordCounts read(SectionReader in) {
    int[] used = in.readInts();
    int[] values = in.readInts();
    in.require(used.length == values.length, "word counts are missing");
    int[] counts = new int[BUCKETS];
    for (int i = 0; i < used.length; i++) {
      in.require(used[i] >= 0 && used[i] < BUCKETS && values[i] > 0, "a word count is wrong");
      counts[used[i]] = values[i];
    }
    return new WordCounts(counts);
  }
}
