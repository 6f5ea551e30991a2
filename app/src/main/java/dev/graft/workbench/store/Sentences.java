package dev.graft.workbench.store;

import dev.graft.text.Sentence;
import dev.graft.workbench.draft.Draft;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The table of all sentences, from the pool's to the finished ones. */
public final class Sentences {
  /** The condition on sentences that have annotation to learn from or to score on. */
  public static final String FINISHED = "state IN ('done', 'partial')";

  /** The same text may be in the pool twice, and must not be both learnt and scored. */
  public static final String TRAINING =
      FINISHED
          + " AND held_out = 0 AND NOT "
          + Fingerprint.among(Fingerprint.query("state IN ('open', 'done') AND held_out = 1"));

  public static final String TEST = "state = 'done' AND held_out = 1";

  /** The condition on sentences that have been shown or imported. */
  public static final String SEEN = "state IN ('open', 'done', 'partial', 'skipped')";

  /** Those that hold annotation. An open sentence has none until a change has set its round. */
  public static final String WORKED =
      "(" + FINISHED + " OR (state = 'open' AND round IS NOT NULL))";

  /** Those that may still be selected. The plus keeps SQLite off its index, as nearly all are. */
  public static final String UNSEEN = "+state IN ('pool', 'queued') AND +held_out = 0";

  /** Where a sentence is in its life. It is {@code OPEN} from being shown until it is finished. */
  public enum State {
    POOL,
    QUEUED,
    OPEN,
    DONE,
    PARTIAL,
    SKIPPED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * A stored sentence.
   *
   * @param position orders the sentences of a source; a split takes a fraction
   * @param revision changes with each write of the annotation, and comes back only with it
   * @param finished its number in the sequence of finished sentences, or 0
   * @param packed the tokens, and once it is finished, what may be learnt from it
   */
  public record Row(
      long id,
      long source,
      double position,
      State state,
      boolean heldOut,
      long revision,
      long finished,
      boolean hasWork,
      int corrections,
      long millis,
      Fingerprint fingerprint,
      String reason,
      String text,
      @Nullable String draft,
      byte[] packed) {
    public Sentence sentence() {
      return Packed.read(List.of(packed)).get(0);
    }

    public boolean isUnseen() {
      return state == State.POOL || state == State.QUEUED;
    }
  }

  private final Database db;

  public Sentences(Database db) {
    this.db = db;
  }

  public List<Row> rows(String condition, Object... values) {
    return db.list(
        "SELECT *, " + WORKED + " AS worked FROM sentences WHERE " + condition,
        Sentences::row,
        values);
  }

  public Optional<Row> first(String condition, Object... values) {
    return rows(condition + " LIMIT 1", values).stream().findFirst();
  }

  private static Row row(ResultSet row) throws SQLException {
    return new Row(
        row.getLong("id"),
        row.getLong("source"),
        row.getDouble("position"),
        State.valueOf(row.getString("state").toUpperCase(Locale.ROOT)),
        row.getBoolean("held_out"),
        row.getLong("revision"),
        row.getLong("finished"),
        row.getBoolean("worked"),
        row.getInt("corrections"),
        row.getLong("millis"),
        new Fingerprint(row.getLong("spelling"), row.getLong("wording")),
        row.getString("reason"),
        row.getString("text"),
        row.getString("draft"),
        row.getBytes("sentence"));
  }

  public long count(String condition, Object... values) {
    return db.number("SELECT count(*) FROM sentences WHERE " + condition, values);
  }

  /** Sentences in the order of their texts, each with its row's id as its line number. */
  public List<Sentence> read(String condition, Object... values) {
    List<Row> rows = rows(condition + " ORDER BY source, position", values);
    List<Sentence> sentences = Packed.read(rows.stream().map(Row::packed).toList());
    List<Sentence> numbered = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      numbered.add(sentences.get(i).toBuilder().origin(Packed.ORIGIN, rows.get(i).id).build());
    }
    return numbered;
  }

  /** The id of a sentence that {@link #read} gave, or of a model's annotation of it. */
  public static long id(Sentence sentence) {
    return sentence.origin().line();
  }

  /** The sentence before or after one in its text. What is left of a removed file has gaps. */
  public Optional<Row> neighbour(Row row, boolean before) {
    return first(
        "source = ?1 AND NOT (SELECT removed FROM sources WHERE id = ?1) AND "
            + (before ? "position < ?2 ORDER BY position DESC" : "position > ?2 ORDER BY position"),
        row.source,
        row.position);
  }

  /** The position at a share of the way from a sentence to the next. */
  public double positionWithin(Row row, double share) {
    // A text that is still being read will have its next sentence at the next whole number.
    double next =
        first("source = ? AND position > ? ORDER BY position", row.source, row.position)
            .map(Row::position)
            .orElse(Math.floor(row.position) + 1);
    return row.position + share * (next - row.position);
  }

  /** The last sentence that the annotator finished before a number in their sequence, or 0. */
  public long finishedBefore(long number) {
    return db.number(
        "SELECT id FROM sentences WHERE state IN ('done', 'partial', 'skipped') AND finished < ?"
            + " AND round IS NOT NULL ORDER BY finished DESC LIMIT 1",
        number);
  }

  /** Deletes the sentences of removed files, but for those that hold annotation. */
  public int dropRemoved() {
    db.update("DELETE FROM readings WHERE source IN (SELECT id FROM sources WHERE removed)");
    return db.update(
        "DELETE FROM sentences WHERE source IN (SELECT id FROM sources WHERE removed) AND NOT "
            + WORKED);
  }

  /** Adds a sentence to the pool. Call it in a transaction. */
  public long insert(long source, double position, Sentence sentence, byte[] packed) {
    Fingerprint print = Fingerprint.of(sentence);
    return db.number(
        "INSERT INTO sentences (source, position, state, words, text, sentence, spelling, wording)"
            + " VALUES (?, ?, 'pool', ?, ?, ?, ?, ?) RETURNING id",
        source,
        position,
        sentence.size(),
        sentence.text(),
        packed,
        print.spelling(),
        print.wording());
  }

  /**
   * Stores a new revision. A finished sentence also gets the next number in their sequence. Call it
   * in a transaction.
   *
   * @param draft null for an import, which leaves the count of corrections as it is
   */
  public void revise(long id, State state, Sentence sentence, @Nullable Draft draft) {
    Fingerprint print = Fingerprint.of(sentence);
    db.update(
        "UPDATE sentences SET state = ?, revision = ?, finished = coalesce(?, finished), words = ?,"
            + " corrections = coalesce(?, corrections), text = ?, search = ?, draft = ?,"
            + " sentence = ?, spelling = ?, wording = ? WHERE id = ?",
        state.toString(),
        db.advance("revision"),
        state == State.OPEN ? null : nextFinished(),
        sentence.size(),
        draft == null ? null : draft.corrections(),
        sentence.text(),
        Search.index(sentence),
        draft == null ? null : Json.write(draft),
        Packed.of(sentence),
        print.spelling(),
        print.wording(),
        id);
  }

  /** Advances the sequence of finished sentences, so that the latest round is out of date. */
  public long nextFinished() {
    return db.advance("finished");
  }

  public long lastFinished() {
    return Long.parseLong(db.setting("finished", "0"));
  }
}
