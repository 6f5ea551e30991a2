package dev.graft.workbench.desk;

import static dev.graft.workbench.draft.Refusals.require;

import dev.graft.format.Annotation;
import dev.graft.format.Input;
import dev.graft.learn.Progress;
import dev.graft.pipeline.Grounding;
import dev.graft.pipeline.Unchecked;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import dev.graft.text.Trees;
import dev.graft.workbench.draft.Answers;
import dev.graft.workbench.draft.Draft;
import dev.graft.workbench.draft.Offsets;
import dev.graft.workbench.model.Models;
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
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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
   * @param compared those of the kept ones that now stand beside it as another annotator's
   * @param overlapping those left out because they share only a part of an annotated sentence
   */
  public record Imported(
      int added,
      int replaced,
      int kept,
      int empty,
      int compared,
      int overlapping,
      List<String> notes) {}

  /** An import, with the sentences that are still as it left them. */
  public record Listed(long id, String name, boolean test, int sentences) {}

  /** The sentences that were put back, and those that stay because they were changed since. */
  public record Undone(int undone, int kept) {}

  /** A sentence to store, in a row that has its text if there is one. */
  private record Placed(Sentence sentence, Optional<Row> row) {}

  private final Database db;
  private final Sentences sentences;
  private final Journal journal;
  private final Models models;
  private final Opinions opinions;

  public Imports(
      Database db, Sentences sentences, Journal journal, Models models, Opinions opinions) {
    this.models = models;
    this.opinions = opinions;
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
    List<String> notes = new ArrayList<>();
    List<Sentence> all =
        Grounding.sentences(
            Annotation.read(input),
            models::start,
            1,
            new Progress() {
              @Override
              public void note(String message) {
                notes.add(message.strip() + ".");
              }
            });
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
          List<Sentence> fitting = withPoolRecut(usable);
          List<Placed> placed = new ArrayList<>();
          List<Placed> beside = new ArrayList<>();
          place(fitting, replace, placed, beside);
          long compared =
              test
                  ? 0
                  : beside.stream()
                      .filter(
                          one -> opinions.add(one.row.orElseThrow(), one.sentence, input.name()))
                      .count();
          if (!placed.isEmpty()) {
            store(input.name(), placed, test);
          }
          int replaced =
              (int) placed.stream().filter(one -> one.row.filter(Row::hasWork).isPresent()).count();
          return new Imported(
              placed.size() - replaced,
              replaced,
              beside.size(),
              all.size() - usable.size(),
              (int) compared,
              usable.size() - fitting.size(),
              notes);
        });
  }

  /** Gives the pool the file's sentence breaks, and returns the sentences for which it could. */
  private List<Sentence> withPoolRecut(List<Sentence> usable) {
    List<Fingerprint> prints = usable.stream().map(Fingerprint::of).toList();
    Set<Long> known = known(prints).keySet();
    List<Integer> unknown =
        IntStream.range(0, usable.size())
            .filter(i -> prints.get(i).hashes().stream().noneMatch(known::contains))
            .boxed()
            .toList();
    Set<Integer> blocked = Recutting.run(db, sentences, usable, unknown);
    return IntStream.range(0, usable.size())
        .filter(i -> !blocked.contains(i))
        .mapToObj(usable::get)
        .toList();
  }

  /**
   * Sorts sentences into those to store, and those whose text has annotation that stays. Where a
   * text occurs several times, each of the file's copies takes another row.
   */
  private void place(
      List<Sentence> usable, boolean replace, List<Placed> placed, List<Placed> beside) {
    List<Fingerprint> prints = usable.stream().map(Fingerprint::of).toList();
    Map<Long, List<Row>> known = known(prints);
    Set<Long> taken = new HashSet<>();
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
      } else {
        beside.add(new Placed(usable.get(i), same.stream().filter(Row::hasWork).findFirst()));
      }
    }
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
        sentence =
            Offsets.carried(
                withPlace(withText(sentence, row.sentence()), row.sentence()),
                List.of(row.sentence()));
      }
      sentences.revise(id, Answers.isWhole(sentence) ? State.DONE : State.PARTIAL, sentence, null);
      db.update(
          "UPDATE sentences SET held_out = ?, reason = iif(round IS NULL, '', reason) WHERE id = ?",
          test,
          id);
    }
    journal.end(change, 0);
  }

  /** The table of facts names a sentence's document and page as the pool has them. */
  private static Sentence withPlace(Sentence imported, Sentence own) {
    Predicate<String> placing = line -> line.matches("# (newdoc|newpar|meta::|page ).*");
    if (own.comments().stream().noneMatch(placing) && !own.hasOffsets()) {
      return imported;
    }
    return imported.toBuilder()
        .comments(
            Stream.concat(
                    own.comments().stream().filter(placing),
                    imported.comments().stream().filter(placing.negate()))
                .toList())
        .build();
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
