package dev.graft.workbench;

import dev.graft.text.Sentence;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The table of all sentences, from the pool's to the finished ones. */
final class Sentences {
  /** The condition on sentences that have annotation to learn from or to score on. */
  static final String FINISHED = "state IN ('done', 'partial')";

  /** The same text may be in the pool twice, and must not be both learnt and scored. */
  static final String TRAINING =
      FINISHED
          + " AND held_out = 0 AND text NOT IN"
          + " (SELECT text FROM sentences WHERE state IN ('open', 'done') AND held_out = 1)";

  static final String TEST = "state = 'done' AND held_out = 1";

  /** The condition on sentences that have been shown or imported. */
  static final String SEEN = "state IN ('open', 'done', 'partial', 'skipped')";

  /** Those that may still be selected. The plus keeps SQLite off its index, as nearly all are. */
  static final String UNSEEN = "+state IN ('pool', 'queued') AND +held_out = 0";

  /** Where a sentence is in its life. It is {@code OPEN} from being shown until it is finished. */
  enum State {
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
   * @param edit the page's name for the change that made this revision
   * @param packed the tokens, and once it is finished, what may be learnt from it
   */
  record Row(
      long id,
      long source,
      double position,
      State state,
      boolean heldOut,
      long revision,
      String edit,
      String reason,
      String text,
      @Nullable String draft,
      byte[] packed) {
    Sentence sentence() {
      return Packed.read(List.of(packed)).get(0);
    }

    boolean isUnseen() {
      return state == State.POOL || state == State.QUEUED;
    }
  }

  private final Database db;

  Sentences(Database db) {
    this.db = db;
  }

  List<Row> rows(String condition, Object... values) {
    return db.list("SELECT * FROM sentences WHERE " + condition, Sentences::row, values);
  }

  Optional<Row> first(String condition, Object... values) {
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
        row.getString("edit"),
        row.getString("reason"),
        row.getString("text"),
        row.getString("draft"),
        row.getBytes("sentence"));
  }

  long count(String condition, Object... values) {
    return db.number("SELECT count(*) FROM sentences WHERE " + condition, values);
  }

  /** Sentences in the order of their texts, each with its row's id as its line number. */
  List<Sentence> read(String condition, Object... values) {
    List<Row> rows = rows(condition + " ORDER BY source, position", values);
    List<Sentence> sentences = Packed.read(rows.stream().map(Row::packed).toList());
    List<Sentence> numbered = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      numbered.add(sentences.get(i).toBuilder().origin(Packed.ORIGIN, rows.get(i).id).build());
    }
    return numbered;
  }

  /** The id of a sentence that {@link #read} gave, or of a model's annotation of it. */
  static long id(Sentence sentence) {
    return sentence.origin().line();
  }

  /** The sentence before or after one in its text. */
  Optional<Row> neighbour(Row row, boolean before) {
    return first(
        before
            ? "source = ? AND position < ? ORDER BY position DESC"
            : "source = ? AND position > ? ORDER BY position",
        row.source,
        row.position);
  }

  /** Adds a sentence to the pool. Call it in a transaction. */
  long insert(long source, double position, Sentence sentence, byte[] packed) {
    return db.number(
        "INSERT INTO sentences (source, position, state, words, text, sentence)"
            + " VALUES (?, ?, 'pool', ?, ?, ?) RETURNING id",
        source,
        position,
        sentence.size(),
        sentence.text(),
        packed);
  }

  /** Stores a new revision. A finished sentence also gets the next number in their sequence. */
  void revise(long id, State state, Sentence sentence, @Nullable Draft draft) {
    long sequence = 0;
    if (state != State.OPEN) {
      sequence = lastFinished() + 1;
      db.set("finished", sequence);
    }
    db.update(
        "UPDATE sentences SET state = ?, revision = revision + 1, edit = '', finished = ?,"
            + " words = ?, corrections = ?, text = ?, search = ?, draft = ?, sentence = ?"
            + " WHERE id = ?",
        state.toString(),
        sequence,
        sentence.size(),
        draft == null ? 0 : draft.corrections(),
        sentence.text(),
        Search.index(sentence),
        draft == null ? null : Json.write(draft),
        Packed.of(sentence),
        id);
  }

  long lastFinished() {
    return Long.parseLong(db.setting("finished", "0"));
  }
}
