package dev.graft.pipeline;

import dev.graft.learn.Hashing;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.MultiwordToken;
import dev.graft.text.Sentence;
import dev.graft.text.Tokens;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** A model of how a language spells its words: hashed counts of letter trigrams. */
public final class Spellings {
  private static final int BITS = 15;

  /** The pseudo-counts with which a context falls back on the letters' own frequencies. */
  private static final double SMOOTHING = 3;

  /** Stands for any letter. */
  private static final int ANY = 0;

  private static final int SPACE = ' ';

  static final Spellings EMPTY = new Spellings(new int[1 << BITS]);

  private final int[] counts;

  private Spellings(int[] counts) {
    this.counts = counts;
  }

  /** These counts and those of the different words of some more sentences. */
  Spellings plus(List<Sentence> sentences) {
    int[] more = counts.clone();
    Set<String> seen = new HashSet<>();
    for (Sentence sentence : sentences) {
      for (MultiwordToken token : Tokens.of(sentence)) {
        String word = token.form();
        // Names are often foreign.
        if (word.equals(word.toLowerCase(Locale.ROOT))
            && word.codePoints().allMatch(Character::isAlphabetic)
            && seen.add(word)) {
          for (int i = 0; i <= word.length(); i++) {
            more[bucket(at(word, i - 2), at(word, i - 1), at(word, i))]++;
            more[bucket(at(word, i - 2), at(word, i - 1), ANY)]++;
            more[bucket(ANY, ANY, at(word, i))]++;
            more[bucket(ANY, ANY, ANY)]++;
          }
        }
      }
    }
    return new Spellings(more);
  }

  /** How much better trigrams predict a word than its letters' frequencies do, in nats. */
  public double fit(String word) {
    double total = counts[bucket(ANY, ANY, ANY)] + 1.0;
    double sum = 0;
    for (int i = 0; i <= word.length(); i++) {
      double letter = (counts[bucket(ANY, ANY, at(word, i))] + 1) / total;
      int context = counts[bucket(at(word, i - 2), at(word, i - 1), ANY)];
      int trigram = counts[bucket(at(word, i - 2), at(word, i - 1), at(word, i))];
      sum += Math.log((Math.min(trigram, context) / letter + SMOOTHING) / (context + SMOOTHING));
    }
    return sum;
  }

  private static int at(String word, int index) {
    return index < 0 || index == word.length() ? SPACE : Character.toLowerCase(word.charAt(index));
  }

  private static int bucket(int first, int second, int third) {
    return (int)
        (Hashing.mix(Hashing.mix(Hashing.mix(0, first), second), third) >>> (Long.SIZE - BITS));
  }

  void write(SectionWriter out) {
    out.writeInts(counts);
  }

  static Spellings read(SectionReader in) {
    int[] counts = in.readInts();
    in.require(counts.length == 1 << BITS, "letter counts are missing");
    return new Spellings(counts);
  }
}
