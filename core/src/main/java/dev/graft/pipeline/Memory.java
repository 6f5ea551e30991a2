package dev.graft.pipeline;

import dev.graft.learn.Progress;
import dev.graft.stage.Annotator;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import dev.graft.tokenize.Segmentations;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * What users have corrected, so that it comes back as corrected however little the stages moved. A
 * sentence is known by its {@link SentenceHash}, also with one name, noun or number changed.
 */
public final class Memory {
  public static final Memory EMPTY = new Memory(Segmentations.EMPTY, List.of());

  private static final Set<String> REPLACEABLE = Set.of("NOUN", "PROPN", "NUM");

  /** In a shorter sentence, the other words say too little about a changed one. */
  private static final int SHORTEST_PATTERN = 4;

  /**
   * One stage's labels for a sentence.
   *
   * @param keys its whole hash, then those without each word that may change
   */
  private record Entry(long[] keys, StageKind kind, Sentence labels) {}

  /** The entries for a sentence, and the id of the word in which it differs from theirs, or 0. */
  record Match(Map<StageKind, Sentence> labels, int changed) {
    static final Match NONE = new Match(Map.of(), 0);
  }

  final Segmentations tokens;
  private final List<Entry> entries;
  private final Long2ObjectOpenHashMap<Map<StageKind, Sentence>> index =
      new Long2ObjectOpenHashMap<>();
  private final BitSet sizes = new BitSet();

  private Memory(Segmentations tokens, List<Entry> entries) {
    this.tokens = tokens;
    this.entries = entries;
    for (Entry entry : entries) {
      sizes.set(entry.labels.size());
      for (long key : entry.keys) {
        index
            .computeIfAbsent(key, absent -> new EnumMap<>(StageKind.class))
            .put(entry.kind, entry.labels);
      }
    }
  }

  /** The number of sentences that it has labels for. */
  public long size() {
    return entries.stream().mapToLong(entry -> entry.keys[0]).distinct().count();
  }

  /** Whether it has labels for a sentence, or for a near copy. */
  public boolean has(Sentence sentence) {
    return !match(sentence).labels.isEmpty();
  }

  Match match(Sentence sentence) {
    if (sizes.get(sentence.size())) {
      SentenceHash hash = new SentenceHash(sentence);
      for (int id = 0; id <= sentence.size(); id++) {
        Map<StageKind, Sentence> labels = index.get(hash.without(id));
        if (labels != null
            && labels.values().stream().allMatch(own -> own.size() == sentence.size())) {
          return new Match(labels, id);
        }
      }
    }
    return Match.NONE;
  }

  /**
   * This memory with more corrections to some of a model's stages. Of two that conflict, the later
   * holds, and the user is told.
   */
  public Memory plus(Model model, Set<StageKind> stages, List<Sentence> data, Progress progress) {
    Conflicts conflicts = new Conflicts();
    Map<List<Object>, Entry> all = new LinkedHashMap<>();
    entries.forEach(entry -> all.put(List.of(entry.keys[0], entry.kind), entry));

    Set<Sentence> corrected = new HashSet<>();
    for (StageKind kind : stages) {
      List<Sentence> own = kind.labelled(data);
      corrected.addAll(own);
      if (model.stage(kind) instanceof Annotator stage) {
        List<Sentence> labels = stage.labels(own.stream().map(model::normalised).toList());
        for (int i = 0; i < own.size(); i++) {
          Entry entry = new Entry(keys(own.get(i)), kind, labels.get(i));
          Entry old = all.put(List.of(entry.keys[0], kind), entry);
          if (old != null
              && !LabelCodec.fields(old.labels).equals(LabelCodec.fields(entry.labels))) {
            conflicts.add(own.get(i), kind);
          }
        }
      }
    }
    // Labels are of use only if the same words are found again.
    List<Sentence> split =
        model.stages().contains(StageKind.TOKENIZE)
            ? data.stream().filter(corrected::contains).toList()
            : List.of();
    Segmentations more =
        tokens.plus(split, sentence -> conflicts.add(sentence, StageKind.TOKENIZE));
    conflicts.report(progress);
    return new Memory(more, List.copyOf(all.values()));
  }

  /**
   * Where the data has no word classes, any word may change that is not short and in lower case.
   */
  private static long[] keys(Sentence sentence) {
    SentenceHash hash = new SentenceHash(sentence);
    IntPredicate mayChange =
        id ->
            sentence.has(Column.UPOS, id)
                ? REPLACEABLE.contains(sentence.get(Column.UPOS, id))
                : isContentWord(sentence.form(id));
    return IntStream.rangeClosed(0, sentence.size() < SHORTEST_PATTERN ? 0 : sentence.size())
        .filter(id -> id == 0 || mayChange.test(id))
        .mapToLong(hash::without)
        .toArray();
  }

  private static boolean isContentWord(String form) {
    return form.length() > 3
        || Character.isDigit(form.charAt(0))
        || Character.isUpperCase(form.charAt(0));
  }

  /** This memory without the values of a column, whose labels have been replaced by another set. */
  public Memory without(Column column) {
    return new Memory(
        tokens,
        entries.stream()
            .map(
                entry ->
                    new Entry(
                        entry.keys, entry.kind, entry.labels.toBuilder().clear(column).build()))
            .toList());
  }

  /** The same for all of a stage's labels. */
  public Memory without(StageKind kind) {
    return new Memory(tokens, entries.stream().filter(entry -> entry.kind != kind).toList());
  }

  void write(SectionWriter out) {
    tokens.write(out);
    LabelCodec.write(entries.stream().map(Entry::labels).toList(), out);
    for (Entry entry : entries) {
      out.writeInt(entry.kind.ordinal());
      out.writeLongs(entry.keys);
    }
  }

  static Memory read(SectionReader in) {
    Segmentations tokens = Segmentations.read(in);
    List<Entry> entries = new ArrayList<>();
    for (Sentence labels : LabelCodec.read(in)) {
      int kind = in.readInt();
      long[] keys = in.readLongs();
      in.require(
          kind > 0 && kind < StageKind.values().length && keys.length > 0,
          "a remembered sentence is malformed");
      entries.add(new Entry(keys, StageKind.values()[kind], labels));
    }
    return new Memory(tokens, entries);
  }

  /** The corrections that contradict earlier ones. */
  private static final class Conflicts {
    private static final int SHOWN = 10;

    private final List<String> messages = new ArrayList<>();

    void add(Sentence sentence, StageKind kind) {
      messages.add(
          sentence
              .error(
                  1,
                  "its "
                      + kind.labels()
                      + " conflict with an earlier correction of the same sentence; this one holds")
              .getMessage());
    }

    void report(Progress progress) {
      messages.stream().limit(SHOWN).forEach(progress::note);
      if (messages.size() > SHOWN) {
        progress.note((messages.size() - SHOWN) + " more corrections conflict with earlier ones");
      }
    }
  }
}
