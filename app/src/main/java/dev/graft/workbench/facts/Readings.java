package dev.graft.workbench.facts;

import dev.graft.extract.Extractor;
import dev.graft.text.Marks;
import dev.graft.text.Sentence;
import dev.graft.workbench.draft.Answers;
import dev.graft.workbench.draft.Offsets;
import dev.graft.workbench.store.Database;
import dev.graft.workbench.store.Packed;
import dev.graft.workbench.store.Sentences;
import dev.graft.workbench.store.Sentences.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** The pool's sentences as the model last annotated them. */
public final class Readings {
  /** A list item takes its subject from a lead-in at most so many sentences back. */
  private static final int LEAD_IN = 24;

  private static final String SELECT =
      "SELECT annotated, sentences.id, name FROM sentences JOIN analyses ON analyses.sentence = sentences.id"
          + " JOIN sources ON sources.id = source WHERE ";

  private record Stored(byte[] packed, long id, String source) {}

  private final Database db;
  private final Sentences sentences;

  public Readings(Database db, Sentences sentences) {
    this.db = db;
    this.sentences = sentences;
  }

  /** Annotated sentences, each with its row's id as its line number. */
  List<Sentence> read(String condition, Object... values) {
    List<Stored> rows =
        db.list(
            SELECT + condition,
            r -> new Stored(r.getBytes(1), r.getLong(2), r.getString(3)),
            values);
    List<Sentence> read = new ArrayList<>(Packed.read(rows.stream().map(Stored::packed).toList()));
    for (int i = 0; i < rows.size(); i++) {
      read.set(
          i, read.get(i).toBuilder().origin(rows.get(i).source + ".txt", rows.get(i).id).build());
    }
    return read;
  }

  /** What an extractor has to see before a sentence: its document's start, and any lead-in. */
  List<Sentence> before(Row row) {
    List<Sentence> before =
        read(
            "source = ? AND position < ? ORDER BY position DESC LIMIT " + LEAD_IN,
            row.source(),
            row.position());
    before.addAll(
        read(
            "sentences.id = (SELECT sentence FROM readings WHERE opens AND source = ? AND position < ?"
                + " ORDER BY position DESC LIMIT 1)",
            row.source(),
            row.position()));
    Collections.reverse(before);
    return before;
  }

  /** An extractor that has read up to a row. */
  static Extractor primed(Extractor extractor, List<Sentence> before) {
    before.forEach(extractor::facts);
    return extractor;
  }

  /**
   * The row that holds the annotation of a text, which is corrected once however often it occurs.
   */
  public Optional<Row> corrected(Row row) {
    return row.hasWork()
        ? Optional.of(row)
        : sentences.first(
            Sentences.WORKED + " AND spelling = ? ORDER BY revision DESC",
            row.fingerprint().spelling());
  }

  /** A row's sentence with the annotation of a copy, and its own place. */
  static Sentence withAnnotationOf(Row copy, Sentence own) {
    Sentence annotated = copy.sentence();
    Sentence.Builder moved = annotated.toBuilder().comments(own.comments());
    for (String key : List.of(Marks.UNCHECKED, Marks.PARTIAL)) {
      String value = annotated.comment(key);
      moved = value == null ? moved.dropComment(key) : moved.comment(key, value);
    }
    return Offsets.carried(moved.build(), List.of(own));
  }

  /** The sentence without annotation, as that of a skipped row is not to be used. */
  static Sentence bare(Sentence sentence) {
    return sentence.toBuilder().propositions(null).dropMisc(Answers.NO_PREDICATE).build();
  }

  Sentence placed(Sentence sentence, Row row) {
    String name =
        db.list("SELECT name FROM sources WHERE id = ?", r -> r.getString(1), row.source()).get(0);
    return sentence.toBuilder().origin(name + ".txt", row.id()).build();
  }
}
