package dev.graft.workbench.store;

import java.util.List;
import java.util.Optional;

/**
 * Keeps the rows that each change touched as they were, so that it can be taken back. A row is put
 * back only while it is as the change left it, so no later work is lost. Call it in a transaction.
 */
public final class Journal {
  /** How many operations can still be taken back. Imports always can. */
  private static final int DEPTH = 500;

  private static final String COLUMNS =
      "source, position, state, held_out, rank, revision, finished, round, words, corrections,"
          + " millis, reason, text, search, draft, sentence, spelling, wording";

  private static final String REVISION = "(SELECT revision FROM sentences WHERE id = versions.id)";

  /** The condition on versions whose row is as their change left it. */
  public static final String INTACT = "outcome IS " + REVISION;

  /**
   * A change that has been made.
   *
   * @param origin the sentence that it was sent to
   * @param sentence the one to show afterwards, which it left at {@code revision}
   */
  public record Entry(long id, long origin, long sentence, long revision) {}

  private final Database db;
  private final Sentences sentences;

  public Journal(Database db, Sentences sentences) {
    this.db = db;
    this.sentences = sentences;
  }

  public Optional<Entry> find(String name) {
    return db
        .list(
            "SELECT id, origin, sentence, revision FROM changes WHERE name = ?",
            r -> new Entry(r.getLong(1), r.getLong(2), r.getLong(3), r.getLong(4)),
            name)
        .stream()
        .findFirst();
  }

  /** Starts a change, and returns its id. The origin of an import is 0. */
  public long begin(String name, long origin) {
    return db.number("INSERT INTO changes (name, origin) VALUES (?, ?) RETURNING id", name, origin);
  }

  /** Remembers a row that a change is about to write, delete or bring back. */
  public void touch(long change, long id) {
    db.update(
        "INSERT INTO versions (change, id, %1$s) SELECT ?1, ?2, %1$s FROM (SELECT 1)"
                .formatted(COLUMNS)
            + " LEFT JOIN sentences ON id = ?2",
        change,
        id);
  }

  /** Remembers that a change has made a row. */
  public void made(long change, long id) {
    db.update("INSERT INTO versions (change, id) VALUES (?, ?)", change, id);
  }

  /** Ends a change, after which this sentence is the one to show. */
  public void end(long change, long sentence) {
    db.update("UPDATE versions SET outcome = " + REVISION + " WHERE change = ?", change);
    db.update(
        "UPDATE changes SET sentence = ?1,"
            + " revision = coalesce((SELECT revision FROM sentences WHERE id = ?1), 0)"
            + " WHERE id = ?2",
        sentence,
        change);
    db.update(
        "DELETE FROM versions WHERE change IN (SELECT id FROM changes WHERE id = ? AND origin > 0)",
        change - DEPTH);
  }

  /** The rows that a change touched; none if it is too long ago. */
  public List<Long> touched(long change) {
    return db.list("SELECT id FROM versions WHERE change = ?", r -> r.getLong(1), change);
  }

  /** Those of them that nothing has changed since. */
  public List<Long> intact(long change) {
    return db.list(
        "SELECT id FROM versions WHERE change = ? AND " + INTACT, r -> r.getLong(1), change);
  }

  /** Puts rows back as they were before a change, their revisions included. */
  public void restore(long change, List<Long> ids) {
    for (long id : ids) {
      db.update("DELETE FROM sentences WHERE id = ?", id);
      db.update(
          "INSERT INTO sentences (id, %1$s) SELECT id, %1$s FROM versions".formatted(COLUMNS)
              + " WHERE change = ? AND id = ? AND state IS NOT NULL",
          change,
          id);
    }
    // The last round may have learnt from something else than there is now.
    sentences.nextFinished();
  }
}
