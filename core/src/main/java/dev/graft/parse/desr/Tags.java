package dev.graft.parse.desr;

import dev.graft.learn.Hashing;
import dev.graft.learn.Labels;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * The parts of speech that {@link LinearFeatures} are built on. A linear parser is lost without
 * them, so a word that has none gets the commonest one for its other tag, its form or its ending.
 *
 * @param column UPOS, unless the training data had only XPOS
 * @param names empty if it had neither
 */
record Tags(Column column, Labels names, Long2IntMap guesses) {
  static final Tags NONE = new Tags(Column.UPOS, Labels.EMPTY, new Long2IntOpenHashMap());

  // The clues, from the least telling to the most.
  private static final int SHAPE = 0;
  private static final int ENDING = 1;
  private static final int FORM = 2;
  private static final int FINE_TAG = 3;

  static Tags learn(List<Sentence> data) {
    Column column = data.stream().anyMatch(one -> one.has(Column.UPOS)) ? Column.UPOS : Column.XPOS;
    Labels names =
        Labels.EMPTY.plus(
            data.stream()
                .flatMap(sentence -> Arrays.stream(sentence.column(column)))
                .filter(tag -> !tag.equals(Sentence.BLANK))
                .toList());
    Long2ObjectMap<Int2IntOpenHashMap> counts = new Long2ObjectOpenHashMap<>();
    for (Sentence sentence : data) {
      for (int id = 1; id <= sentence.size(); id++) {
        int tag = names.id(sentence.get(column, id));
        for (int clue = lastClue(sentence, id); tag >= 0 && clue >= SHAPE; clue--) {
          counts
              .computeIfAbsent(key(sentence, id, clue), unused -> new Int2IntOpenHashMap(2))
              .addTo(tag, 1);
        }
      }
    }
    Comparator<Int2IntMap.Entry> byCount =
        Comparator.comparingInt(Int2IntMap.Entry::getIntValue)
            .thenComparingInt(Int2IntMap.Entry::getIntKey);
    Long2IntMap guesses = new Long2IntOpenHashMap();
    counts.forEach(
        (key, tags) ->
            guesses.put((long) key, Collections.max(tags.int2IntEntrySet(), byCount).getIntKey()));
    return new Tags(column, names, guesses);
  }

  /** A word's tag. Without any to go by, its last letters have to do. */
  String of(Sentence sentence, int id) {
    if (names.size() == 0) {
      String form = sentence.form(id);
      return "-" + form.substring(Math.max(0, form.length() - 2));
    }
    if (sentence.has(column, id)) {
      return sentence.get(column, id);
    }
    int tag = -1;
    for (int clue = lastClue(sentence, id); tag < 0 && clue >= SHAPE; clue--) {
      tag = guesses.getOrDefault(key(sentence, id, clue), -1);
    }
    return tag < 0 ? Sentence.BLANK : names.name(tag);
  }

  private static int lastClue(Sentence sentence, int id) {
    return sentence.has(Column.XPOS, id) ? FINE_TAG : FORM;
  }

  private static long key(Sentence sentence, int id, int clue) {
    String form = sentence.form(id);
    int length = form.length();
    return Hashing.mix(
        clue,
        switch (clue) {
          case SHAPE -> Hashing.shape(form);
          case ENDING ->
              Hashing.mix(
                  Hashing.shape(form), Hashing.folded(form, Math.max(0, length - 3), length));
          case FORM -> Hashing.folded(form, 0, length);
          default -> Hashing.of(sentence.get(Column.XPOS, id));
        });
  }

  void write(SectionWriter out) {
    long[] keys = guesses.keySet().toLongArray();
    Arrays.sort(keys);
    out.writeBoolean(column == Column.UPOS);
    names.write(out);
    out.writeLongs(keys);
    out.writeInts(Arrays.stream(keys).mapToInt(guesses::get).toArray());
  }

  static Tags read(SectionReader in) {
    Column column = in.readBoolean() ? Column.UPOS : Column.XPOS;
    Labels names = Labels.read(in);
    long[] keys = in.readLongs();
    int[] tags = in.readInts();
    in.require(
        keys.length == tags.length && Arrays.stream(tags).allMatch(tag -> tag < names.size()),
        "a word has no tag");
    return new Tags(column, names, new Long2IntOpenHashMap(keys, tags));
  }
}
