package dev.graft.neural;

import dev.graft.learn.Hashing;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.List;

/** The keys whose embeddings are summed to give a word's vector. Part of the model format. */
final class WordFeatures {
  // A key's lowest bits say which kind it is.
  static final int FORM = 0;
  static final int LEMMA = 1;
  static final int UPOS = 2;
  static final int XPOS = 3;
  static final int FEATS = 4;
  static final int SPELLING = 5;
  static final int KINDS = 6;

  /** The encoder's vector. Its only key is the unknown one, which stands in when it is dropped. */
  static final int VECTOR = 6;

  private static final int KIND_BITS = 3;

  private WordFeatures() {}

  static int kind(long key) {
    return (int) key & ((1 << KIND_BITS) - 1);
  }

  /** The key that stands for a value that is missing, hidden or new. */
  static long unknown(int kind) {
    return kind;
  }

  /** How often each key occurs in the data. */
  static Long2IntMap count(List<Sentence> data) {
    Long2IntOpenHashMap counts = new Long2IntOpenHashMap();
    LongArrayList keys = new LongArrayList();
    for (Sentence sentence : data) {
      for (int id = 1; id <= sentence.size(); id++) {
        extract(sentence, id, keys);
        for (int i = 0; i < keys.size(); i++) {
          counts.addTo(keys.getLong(i), 1);
        }
      }
    }
    return counts;
  }

  /** Replaces the content of {@code keys} by a word's keys. */
  static void extract(Sentence sentence, int id, LongArrayList keys) {
    keys.clear();
    String form = sentence.form(id);
    int length = form.length();
    keys.add(key(FORM, Hashing.folded(form, 0, length)));
    keys.add(key(SPELLING, Hashing.mix(0, Hashing.shape(form))));
    keys.add(key(SPELLING, Hashing.mix(1, Hashing.folded(form, Math.max(0, length - 3), length))));
    String lemma = sentence.get(Column.LEMMA, id);
    keys.add(
        sentence.has(Column.LEMMA, id)
            ? key(LEMMA, Hashing.folded(lemma, 0, lemma.length()))
            : unknown(LEMMA));
    keys.add(tag(UPOS, sentence.get(Column.UPOS, id)));
    keys.add(tag(XPOS, sentence.get(Column.XPOS, id)));
    String feats = sentence.get(Column.FEATS, id);
    if (!feats.equals(Sentence.BLANK)) {
      for (int from = 0, to; from < feats.length(); from = to + 1) {
        to = feats.indexOf('|', from);
        to = to < 0 ? feats.length() : to;
        keys.add(key(FEATS, Hashing.of(feats, from, to)));
      }
    }
  }

  private static long tag(int kind, String tag) {
    return tag.equals(Sentence.BLANK) ? unknown(kind) : key(kind, Hashing.of(tag));
  }

  private static long key(int kind, long hash) {
    return hash << KIND_BITS | kind;
  }
}
