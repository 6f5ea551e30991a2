package dev.graft.workbench.desk;

import dev.graft.text.MultiwordToken;
import dev.graft.text.Sentence;
import dev.graft.text.Tokens;
import dev.graft.workbench.draft.Answers;
import dev.graft.workbench.draft.Boundaries;
import dev.graft.workbench.draft.Draft;
import dev.graft.workbench.draft.Drafts;
import dev.graft.workbench.draft.Offsets;
import dev.graft.workbench.store.Database;
import dev.graft.workbench.store.Packed;
import dev.graft.workbench.store.Sentences;
import dev.graft.workbench.store.Sentences.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Finds imported sentences in a pool that has their text with other sentence breaks, and moves the
 * pool's breaks to theirs. Call it in a transaction.
 */
final class Recutting {
  /** A shorter sentence may well be part of another, so it counts only beside its neighbour. */
  private static final int DISTINCTIVE = 20;

  private final Database db;
  private final Sentences sentences;
  private final List<String> imported;
  private final Map<String, List<Integer>> byOpening = new HashMap<>();
  private final Set<Integer> blocked = new HashSet<>();

  private Recutting(Database db, Sentences sentences, List<Sentence> all) {
    this.db = db;
    this.sentences = sentences;
    imported = all.stream().map(Offsets::letters).toList();
  }

  /**
   * Returns the places of those that overlap a sentence with annotation, which is never cut.
   *
   * @param unknown the places of those that the workbench does not have whole
   */
  static Set<Integer> run(
      Database db, Sentences sentences, List<Sentence> all, List<Integer> unknown) {
    Recutting job = new Recutting(db, sentences, all);
    for (int i : unknown) {
      if (job.imported.get(i).length() >= DISTINCTIVE) {
        job.byOpening
            .computeIfAbsent(
                job.imported.get(i).substring(0, DISTINCTIVE), first -> new ArrayList<>())
            .add(i);
      }
    }
    if (!job.byOpening.isEmpty()) {
      db.list("SELECT id FROM sources WHERE use = 'pool' AND NOT removed", r -> r.getLong(1))
          .forEach(job::search);
    }
    job.blocked.retainAll(unknown);
    return job.blocked;
  }

  private void search(long source) {
    StringBuilder letters = new StringBuilder();
    NavigableMap<Integer, Long> rows = new TreeMap<>();
    db.list(
        "SELECT id, text FROM sentences WHERE source = ? ORDER BY position",
        r -> {
          rows.put(letters.length(), r.getLong(1));
          return letters.append(r.getString(2).replace(" ", "")).length();
        },
        source);
    String text = letters.toString();
    NavigableMap<Integer, Integer> found = new TreeMap<>();
    for (int at = 0; at + DISTINCTIVE <= text.length(); at++) {
      for (int i : byOpening.getOrDefault(text.substring(at, at + DISTINCTIVE), List.of())) {
        if (text.startsWith(imported.get(i), at)) {
          at = extend(text, at, i, found) - 1;
          break;
        }
      }
    }
    found.forEach((start, i) -> recut(rows, start, start + imported.get(i).length(), i));
  }

  /** Notes a sentence with the neighbours that stand beside it here too, and returns their end. */
  private int extend(String text, int start, int index, NavigableMap<Integer, Integer> found) {
    int floor =
        found.isEmpty() ? 0 : found.lastKey() + imported.get(found.lastEntry().getValue()).length();
    for (int i = index - 1, at = start; i >= 0; i--) {
      at -= imported.get(i).length();
      if (at < floor || !text.startsWith(imported.get(i), at)) {
        break;
      }
      found.put(at, i);
    }
    int end = start;
    for (int i = index; i < imported.size() && text.startsWith(imported.get(i), end); i++) {
      found.put(end, i);
      end += imported.get(i).length();
    }
    return end;
  }

  /**
   * Makes the letters from start to end one row, and what their rows have besides one on each side.
   */
  private void recut(NavigableMap<Integer, Long> starts, int start, int end, int index) {
    NavigableMap<Integer, Long> covering = starts.subMap(starts.floorKey(start), true, end, false);
    List<Row> rows =
        covering.values().stream().flatMap(id -> sentences.first("id = ?", id).stream()).toList();
    List<Sentence> originals = rows.stream().map(Row::sentence).toList();
    if (originals.stream().mapToInt(Sentence::size).sum() > Draft.MAX_WORDS) {
      return;
    }
    Draft whole =
        originals.stream()
            .map(own -> Drafts.proposed(own, List.of()))
            .reduce(Boundaries::join)
            .orElseThrow();
    Sentence joined = Answers.words(whole, originals.get(0));
    // The word at which each token starts, by its place among the letters.
    NavigableMap<Integer, Integer> words = new TreeMap<>();
    int at = covering.firstKey();
    for (MultiwordToken token : Tokens.of(joined)) {
      words.put(at, token.first());
      at += Offsets.letters(token).length();
    }
    words.put(at, joined.size() + 1);
    NavigableSet<Integer> cuts = new TreeSet<>(List.of(covering.firstKey(), start, end, at));
    if ((rows.size() == 1 && cuts.size() == 2) || !words.keySet().containsAll(cuts)) {
      return;
    }
    if (rows.stream().anyMatch(Row::hasWork)) {
      blocked.add(index);
      return;
    }
    rows.forEach(row -> db.update("DELETE FROM sentences WHERE id = ?", row.id()));
    covering.clear();
    Row first = rows.get(0);
    for (int from : cuts.headSet(at, false)) {
      int firstWord = words.getOrDefault(from, 0);
      Draft part = Boundaries.part(whole, firstWord, words.getOrDefault(cuts.higher(from), 0) - 1);
      Sentence named =
          firstWord == 1
              ? originals.get(0)
              : Desk.renamed(originals.get(0), first.id() + "." + firstWord);
      Sentence own = Offsets.carried(Answers.words(part, named), originals);
      double position =
          firstWord == 1
              ? first.position()
              : sentences.positionWithin(
                  sentences.first("id = ?", starts.lowerEntry(from).getValue()).orElseThrow(), 0.5);
      starts.put(from, sentences.insert(first.source(), position, own, Packed.of(own)));
    }
  }
}
