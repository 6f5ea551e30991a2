package dev.graft.tokenize;

import dev.graft.learn.Hashing;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;

/**
 * What a list or unlabelled text shows of full stops: the words that own theirs, and those that
 * follow an ordinal's, as a month does in German.
 */
final class Abbreviations {
  static final Abbreviations NONE = new Abbreviations(new LongOpenHashSet());

  final LongSet keys;

  Abbreviations(LongSet keys) {
    this.keys = keys;
  }

  /** Those of a list, which has them without their full stops. */
  static Abbreviations of(List<String> words) {
    return new Abbreviations(
        new LongOpenHashSet(
            words.stream().mapToLong(word -> Hashing.folded(word, 0, word.length())).toArray()));
  }

  boolean has(long word) {
    return !keys.isEmpty() && keys.contains(word);
  }

  boolean followsOrdinals(long word) {
    return has(~word);
  }

  void write(SectionWriter out) {
    out.writeLongs(keys.longStream().sorted().toArray());
  }

  static Abbreviations read(SectionReader in) {
    return new Abbreviations(new LongOpenHashSet(in.readLongs()));
  }
}
