package dev.graft.parse.desr;

import dev.graft.format.Input;
import dev.graft.format.WordList;
import dev.graft.learn.Hashing;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.Column;
import dev.graft.text.Printable;
import dev.graft.text.Sentence;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The words that name a time or a place, as hashes: from a treebank's labels, or a user's list. */
record Terms(LongSet times, LongSet places) {
  static final Terms NONE = new Terms(LongSet.of(), LongSet.of());

  static final int TIME = 1;
  static final int PLACE = 2;

  // Parts of relations, such as UD's obl:tmod, CoNLL-2009's LOC-PRD and ISST's mod_temp.
  private static final Set<String> TIME_RELATIONS = Set.of("tmod", "tmp", "temp", "time");
  private static final Set<String> PLACE_RELATIONS = Set.of("lmod", "loc");
  private static final Pattern NON_LETTERS = Pattern.compile("\\P{L}+");

  /** A word is a term if the data marks it as one at least once in this many uses. */
  private static final int USES = 4;

  boolean isEmpty() {
    return times.isEmpty() && places.isEmpty();
  }

  /** {@link #TIME}, {@link #PLACE}, both or neither. */
  int kinds(Sentence sentence, int id) {
    return kinds(key(sentence.form(id))) | kinds(lemma(sentence, id)) | tagged(sentence, id);
  }

  private int kinds(long key) {
    return (times.contains(key) ? TIME : 0) | (places.contains(key) ? PLACE : 0);
  }

  /** These terms, and the lemmas that the data's tags or relations often mark. */
  Terms plus(List<Sentence> data) {
    Long2IntOpenHashMap timeVotes = new Long2IntOpenHashMap();
    Long2IntOpenHashMap placeVotes = new Long2IntOpenHashMap();
    for (Sentence sentence : data) {
      for (int id = 1; id <= sentence.size(); id++) {
        int kinds = tagged(sentence, id) | related(sentence.get(Column.DEPREL, id));
        timeVotes.addTo(lemma(sentence, id), (kinds & TIME) != 0 ? USES - 1 : -1);
        placeVotes.addTo(lemma(sentence, id), (kinds & PLACE) != 0 ? USES - 1 : -1);
      }
    }
    return new Terms(elect(times, timeVotes), elect(places, placeVotes));
  }

  private static LongSet elect(LongSet known, Long2IntOpenHashMap votes) {
    votes.values().removeIf(balance -> balance < 0);
    LongSet all = new LongOpenHashSet(known);
    all.addAll(votes.keySet());
    return all;
  }

  /** These terms, and those of a list with a word and its kind on each line. */
  Terms plus(Input list) {
    Terms all = new Terms(new LongOpenHashSet(times), new LongOpenHashSet(places));
    WordList.read(list).forEach(all::add);
    return all;
  }

  private void add(WordList.Row row) {
    List<String> words = row.words();
    switch (words.size() == 2 ? words.get(1).toLowerCase(Locale.ROOT) : "") {
      case "time" -> times.add(key(words.get(0)));
      case "place" -> places.add(key(words.get(0)));
      default ->
          throw row.error(
              "expected one word and then 'time' or 'place', but found "
                  + Printable.quote(String.join(" ", words))
                  + "; start a header or a comment with #");
    }
  }

  /** By UD's features for adverbs and names. */
  private static int tagged(Sentence sentence, int id) {
    String feats = sentence.get(Column.FEATS, id);
    return (feats.contains("AdvType=Tim") ? TIME : 0)
        | (feats.contains("AdvType=Loc") || feats.contains("NameType=Geo") ? PLACE : 0);
  }

  private static int related(String relation) {
    int kinds = 0;
    for (String part : NON_LETTERS.split(relation.toLowerCase(Locale.ROOT), -1)) {
      kinds |= TIME_RELATIONS.contains(part) ? TIME : PLACE_RELATIONS.contains(part) ? PLACE : 0;
    }
    return kinds;
  }

  private static long lemma(Sentence sentence, int id) {
    return key(sentence.get(sentence.has(Column.LEMMA, id) ? Column.LEMMA : Column.FORM, id));
  }

  private static long key(String word) {
    return Hashing.folded(word, 0, word.length());
  }

  void write(SectionWriter out) {
    for (LongSet words : List.of(times, places)) {
      long[] keys = words.toLongArray();
      Arrays.sort(keys);
      out.writeLongs(keys);
    }
  }

  static Terms read(SectionReader in) {
    return new Terms(new LongOpenHashSet(in.readLongs()), new LongOpenHashSet(in.readLongs()));
  }
}
