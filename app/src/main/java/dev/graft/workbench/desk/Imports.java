package dev.graft.workbench.desk;

import static dev.graft.workbench.draft.Refusals.require;

import dev.graft.format.Corpus;
import dev.graft.format.Input;
import dev.graft.pipeline.Unchecked;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import dev.graft.text.Trees;
import dev.graft.workbench.draft.Answers;
import dev.graft.workbench.draft.Draft;
import dev.graft.workbench.store.Database;
import dev.graft.workbench.store.Fingerprint;
import dev.graft.workbench.store.Journal;
import dev.graft.workbench.store.Json;
import dev.graft.workbench.store.Sentences;
import dev.graft.workbench.store.Sentences.Row;
import dev.graft.workbench.store.Sentences.State;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * Takes in annotation that was made elsewhere, and takes it back. A sentence whose text the
 * workbench has goes into that text's row, so it is never there twice.
 */
public final class Imports {
  /**
   * What became of a file's sentences.
   *
   * @param replaced those that took the place of the workbench's annotation
   * @param kept those left out because the workbench has its own annotation of their text
   * @param empty those left out because they have no checked annotation
   */
  public record Imported(int added, int replaced, int kept, int empty) {}

  /** An import, with the sentences that are still as it left them. */
  public record Listed(long id, String name, boolean test, int sentences) {}

  /** The sentences that were put back, and those that stay because they were changed since. */
  public record Undone(int undone, int kept) {}

  /** A sentence to store, in a row that has its text if there is one. */
  private record Placed(Sentence sentence, Optional<Row> row) {}

  private final Database db;
  private final Sentences sentences;
  private final Journal journal;

  public Imports(Database db, Sentences sentences, Journal journal) {
    this.db = db;
    this.sentences = sentences;
    this.journal = journal;
  }

  /**
   * Takes in all of a file, or none of it.
   *
   * @param test whether to score on it, and never learn from it
   * @param replace whether it overrules the workbench's annotation of the same text, and its use
   */
  public Imported add(Input input, boolean test, boolean replace) {
    List<Sentence> all = Corpus.read(input);
    for (Sentence sentence : all) {
      Trees.check(sentence);
      if (sentence.size() > Draft.MAX_WORDS) {
        throw sentence.error(0, "the sentence has more than " + Draft.MAX_WORDS + " words");
      }
      if (test && !Answers.isWhole(sentence)) {
        throw sentence.error(0, "a test sentence needs a whole, checked tree");
      }
    }
    List<Sentence> usable = all.stream().filter(Answers::hasAny).toList();
    require(!usable.isEmpty(), input.name() + ": there is no checked annotation in it");
    return db.transaction(
        () -> {
          List<Placed> placed = place(usable, replace);
          if (!placed.isEmpty()) {
            store(input.name(), placed, test);
          }
          int replaced =
              (int) placed.stream().filter(one -> one.row.filter(Row::hasWork).isPresent()).count();
          return new Imported(
              placed.size() - replaced,
              replaced,
              usable.size() - placed.size(),
              all.size() - usable.size());
        });
  }

  /** Where a text occurs several times, each of the file's copies takes another row. */
  private List<Placed> place(List<Sentence> usable, boolean replace) {
    List<Fingerprint> prints = usable.stream().map(Fingerprint::of).toList();
    Map<Long, List<Row>> known = known(prints);
    Set<Long> taken = new HashSet<>();
    List<Placed> placed = new ArrayList<>();
    for (int i = 0; i < usable.size(); i++) {
      List<Row> same =
          prints.get(i).hashes().stream()
              .flatMap(hash -> known.getOrDefault(hash, List.of()).stream())
              .toList();
      if (replace || same.stream().noneMatch(Row::hasWork)) {
        Optional<Row> row =
            same.stream()
                .filter(one -> !taken.contains(one.id()))
                .min(
                    Comparator.comparing((Row one) -> !one.hasWork()).thenComparing(Row::isUnseen));
        row.ifPresent(one -> taken.add(one.id()));
        placed.add(new Placed(usable.get(i), row));
      }
    }
    return placed;
  }

  /** The rows that have any of these fingerprints, by hash and in the order of their texts. */
  private Map<Long, List<Row>> known(List<Fingerprint> prints) {
    Map<Long, List<Row>> known = new HashMap<>();
    String same = Fingerprint.among("SELECT value FROM json_each(?1)");
    // The inner query reads only an index, however large the pool.
    for (Row row :
        sentences.rows(
            "id IN (SELECT id FROM sentences WHERE " + same + ") ORDER BY source, position",
            Json.write(prints.stream().flatMap(print -> print.hashes().stream()).toList()))) {
      for (long hash : row.fingerprint().hashes()) {
        known.computeIfAbsent(hash, first -> new ArrayList<>()).add(row);
      }
    }
    return known;
  }

  private void store(String name, List<Placed> placed, boolean test) {
    long change = journal.begin(UUID.randomUUID().toString(), 0);
    long source =
        db.number(
            "INSERT INTO sources (name, hash, use, sentences, complete, change)"
                + " VALUES (?, '', ?, ?, 1, ?) RETURNING id",
            name,
            test ? "test" : "training",
            placed.size(),
            change);
    for (int i = 0; i < placed.size(); i++) {
      Sentence sentence = placed.get(i).sentence;
      Row row = placed.get(i).row.orElse(null);
      long id;
      if (row == null) {
        id = sentences.insert(source, i, sentence, new byte[0]);
        journal.made(change, id);
      } else {
        id = row.id();
        journal.touch(change, id);
        sentence = withText(sentence, row.sentence());
      }
      sentences.revise(id, Answers.isWhole(sentence) ? State.DONE : State.PARTIAL, sentence, null);
      db.update(
          "UPDATE sentences SET held_out = ?, reason = iif(round IS NULL, '', reason) WHERE id = ?",
          test,
          id);
    }
    journal.end(change, 0);
  }

  /** A format without comments has lost the id, the spaces and the multiword tokens. */
  private static Sentence withText(Sentence imported, Sentence own) {
    if (!imported.comments().isEmpty()) {
      return imported;
    }
    Sentence.Builder named =
        imported.toBuilder().comments(own.comments()).dropComment(Unchecked.COMMENT);
    if (Arrays.equals(imported.column(Column.FORM), own.column(Column.FORM))) {
      return named
          .column(Column.MISC, own.column(Column.MISC))
          .dropMisc(Answers.NO_PREDICATE)
          .multiwordTokens(own.multiwordTokens())
          .build();
    }
    return named.dropComment("text").build();
  }

  /** The imports that can be undone. */
  public List<Listed> list() {
    return db.list(
        "SELECT sources.id, name, use = 'test', count(*) FROM sources JOIN versions USING (change)"
            + (" WHERE " + Journal.INTACT + " GROUP BY sources.id"),
        r -> new Listed(r.getLong(1), r.getString(2), r.getBoolean(3), r.getInt(4)));
  }

  /** Puts back what an import replaced, and removes what it added. Later edits stay. */
  public Undone undo(long source) {
    return db.transaction(
        () -> {
          long change = db.number("SELECT change FROM sources WHERE id = ?", source);
          List<Long> ids = journal.intact(change);
          require(!ids.isEmpty(), "nothing of this import is left to undo");
          journal.restore(change, ids);
          for (long id : ids) {
            db.update("DELETE FROM versions WHERE change = ? AND id = ?", change, id);
          }
          sentences.dropRemoved();
          return new Undone(ids.size(), journal.touched(change).size());
        });
  }
}
