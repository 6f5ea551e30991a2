package dev.graft.srl;

import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.Column;
import dev.graft.text.Proposition;
import dev.graft.text.Sentence;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The rolesets that each lemma may have, from frame files and training data. It only grows. */
final class SenseLexicon {
  static final SenseLexicon EMPTY = new SenseLexicon();

  /** A sense is rare if its lemma has so many uses for each of its own. */
  private static final long SLIP = 100;

  /**
   * A roleset of one lemma.
   *
   * @param particle the hash of the word that must go with the lemma, as in "give up", or 0
   * @param kinds a bit for each word class in which the frame files allow it
   * @param count its predicates in the training data
   */
  record Sense(String roleset, long particle, int kinds, int count) {}

  private final Map<String, Roleset> rolesets = new HashMap<>();
  private final Long2ObjectOpenHashMap<List<Sense>> senses = new Long2ObjectOpenHashMap<>();

  /** The lemmas of predicates by their forms, for input that has no lemmas. */
  private final Long2LongOpenHashMap lemmas = new Long2LongOpenHashMap();

  private String usualNumber = ".01";

  private SenseLexicon() {}

  List<Sense> senses(long lemma) {
    return senses.getOrDefault(lemma, List.of());
  }

  long lemmaOf(long form) {
    return lemmas.getOrDefault(form, form);
  }

  Roleset roleset(String id) {
    Roleset known = rolesets.get(id);
    return known == null ? new Roleset(id) : known;
  }

  /** The roleset for a lemma that has none: its first sense, numbered as the corpus does. */
  String guess(Sentence sentence, int id) {
    return Words.lemmaText(sentence, id).replace(' ', '_') + usualNumber;
  }

  int size() {
    return rolesets.size();
  }

  long described() {
    return rolesets.values().stream().filter(roleset -> !roleset.meaning().isEmpty()).count();
  }

  SenseLexicon plus(List<Frames.Frame> frames, List<Sentence> data) {
    SenseLexicon grown = new SenseLexicon();
    grown.rolesets.putAll(rolesets);
    grown.senses.putAll(senses);
    grown.lemmas.putAll(lemmas);
    frames.forEach(grown::add);
    for (Sentence sentence : data) {
      sentence.propositions().forEach(proposition -> grown.add(sentence, proposition));
    }
    Map<String, Integer> numbers = new TreeMap<>();
    grown.rolesets.values().forEach(roleset -> numbers.merge(roleset.number(), 1, Integer::sum));
    if (!numbers.isEmpty()) {
      grown.usualNumber =
          Collections.max(numbers.entrySet(), Map.Entry.comparingByValue()).getKey();
    }
    return grown;
  }

  /** This lexicon without the rare senses that no frame gives their lemma, which are slips. */
  SenseLexicon pruned() {
    SenseLexicon pruned = plus(List.of(), List.of());
    pruned.senses.replaceAll(
        (lemma, all) -> {
          long total = all.stream().mapToLong(Sense::count).sum();
          return all.stream().filter(each -> each.kinds != 0 || SLIP * each.count > total).toList();
        });
    return pruned;
  }

  private void add(Frames.Frame frame) {
    String id = frame.roleset().id();
    rolesets.put(id, frame.roleset());
    for (Frames.Alias alias : frame.aliases()) {
      String[] parts = alias.lemma().split("_", -1);
      int kinds = 1 << (alias.kind().isEmpty() ? 0 : alias.kind().charAt(0) % 32);
      long particle = parts.length > 1 ? Words.folded(parts[1]) : 0;
      add(Words.folded(parts[0]), new Sense(id, particle, kinds, 0));
    }
  }

  private void add(Sentence sentence, Proposition proposition) {
    String id = proposition.roleset();
    if (id.equals(Proposition.UNKNOWN)) {
      return;
    }
    long form = Words.folded(sentence.form(proposition.predicate()));
    long lemma = lemmaOf(form);
    String text = Words.lemmaText(sentence, proposition.predicate());
    if (sentence.has(Column.LEMMA, proposition.predicate())) {
      lemma = Words.folded(text);
      if (lemma != form) {
        lemmas.putIfAbsent(form, lemma);
      }
    }
    String[] parts = id.split("[_.]", -1);
    long particle = parts.length > 2 && parts[0].equals(text) ? Words.folded(parts[1]) : 0;
    rolesets.computeIfAbsent(id, Roleset::new);
    add(lemma, new Sense(id, particle, 0, 1));
  }

  /** Replaces the lemma's list, which an older lexicon may share. */
  private void add(long lemma, Sense sense) {
    List<Sense> list = new ArrayList<>(senses(lemma));
    senses.put(lemma, list);
    for (int i = 0; i < list.size(); i++) {
      Sense old = list.get(i);
      if (old.roleset().equals(sense.roleset())) {
        long particle = sense.count() == 0 && sense.particle() == 0 ? 0 : old.particle();
        list.set(
            i,
            new Sense(
                old.roleset(), particle, old.kinds() | sense.kinds(), old.count() + sense.count()));
        return;
      }
    }
    list.add(sense);
  }

  void write(SectionWriter out) {
    out.writeString(usualNumber);
    List<String> ids = rolesets.keySet().stream().sorted().toList();
    out.writeInt(ids.size());
    ids.forEach(id -> roleset(id).write(out));
    long[] keys = senses.keySet().toLongArray();
    Arrays.sort(keys);
    out.writeLongs(keys);
    for (long lemma : keys) {
      out.writeLongs(senses(lemma).stream().mapToLong(Sense::particle).toArray());
      for (Sense sense : senses(lemma)) {
        out.writeInt(Collections.binarySearch(ids, sense.roleset()));
        out.writeInt(sense.kinds());
        out.writeInt(sense.count());
      }
    }
    long[] forms = lemmas.keySet().toLongArray();
    Arrays.sort(forms);
    out.writeLongs(forms);
    out.writeLongs(Arrays.stream(forms).map(lemmas::get).toArray());
  }

  static SenseLexicon read(SectionReader in) {
    SenseLexicon lexicon = new SenseLexicon();
    lexicon.usualNumber = in.requireField(in.readString());
    String[] ids = new String[in.readCount(Integer.BYTES)];
    for (int i = 0; i < ids.length; i++) {
      Roleset roleset = Roleset.read(in);
      ids[i] = roleset.id();
      lexicon.rolesets.put(ids[i], roleset);
    }
    for (long lemma : in.readLongs()) {
      List<Sense> list = new ArrayList<>();
      for (long particle : in.readLongs()) {
        int index = in.readInt();
        in.require(index >= 0 && index < ids.length, "a sense has no roleset");
        list.add(new Sense(ids[index], particle, in.readInt(), in.readInt()));
      }
      lexicon.senses.put(lemma, list);
    }
    long[] forms = in.readLongs();
    long[] lemmas = in.readLongs();
    in.require(forms.length == lemmas.length, "a form has no lemma");
    lexicon.lemmas.putAll(new Long2LongOpenHashMap(forms, lemmas));
    return lexicon;
  }
}
