package dev.graft.workbench.desk;

import static dev.graft.workbench.draft.Refusals.require;

import dev.graft.error.GraftException;
import dev.graft.text.DocumentInfo;
import dev.graft.text.Sentence;
import dev.graft.workbench.draft.Adoption;
import dev.graft.workbench.draft.Answers;
import dev.graft.workbench.draft.Boundaries;
import dev.graft.workbench.draft.Draft;
import dev.graft.workbench.draft.Drafts;
import dev.graft.workbench.draft.Offsets;
import dev.graft.workbench.draft.Operation;
import dev.graft.workbench.facts.FactSheet;
import dev.graft.workbench.facts.Preferences;
import dev.graft.workbench.learn.Rounds;
import dev.graft.workbench.model.Models;
import dev.graft.workbench.select.Ranking;
import dev.graft.workbench.store.Database;
import dev.graft.workbench.store.Journal;
import dev.graft.workbench.store.Json;
import dev.graft.workbench.store.Packed;
import dev.graft.workbench.store.Sentences;
import dev.graft.workbench.store.Sentences.Row;
import dev.graft.workbench.store.Sentences.State;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Hands sentences to the annotator, and applies each operation: once, whole or not at all, and only
 * to the revisions that its author saw.
 */
public final class Desk {
  /** The most time that one change adds to the time spent. */
  private static final long MAX_MILLIS = 3_600_000;

  /**
   * An operation on a sentence.
   *
   * @param name by which it is known when it is sent again, or reverted
   * @param revision the one that the page last saw
   * @param millis the time spent since the last change
   */
  public record Change(String name, long revision, long millis, Operation operation) {}

  /**
   * The sentence and the revision that a change led to.
   *
   * @param item that sentence now, which may be another tab's work if the change was sent again
   */
  public record Receipt(long id, long revision, @Nullable Item item) {}

  /** A neighbour that can be joined. */
  public record Neighbour(long id, long revision) {}

  /**
   * A sentence for the page.
   *
   * @param before the text of the {@code previous} sentence
   * @param earlier the sentence that was finished before this one, or 0
   * @param sheet null unless the facts view shows it
   */
  public record Item(
      long id,
      long revision,
      State state,
      boolean heldOut,
      String reason,
      Draft draft,
      String before,
      String after,
      @Nullable Neighbour previous,
      @Nullable Neighbour next,
      long earlier,
      @Nullable FactSheet sheet) {}

  /** A sentence has changed since the page saw it, or is gone. */
  public static final class Conflict extends GraftException {
    private static final long serialVersionUID = 1;

    Conflict(String message) {
      super(message);
    }
  }

  private final Database db;
  private final Sentences sentences;
  private final Journal journal;
  private final Models models;
  private final Ranking ranking;
  private final Rounds rounds;
  private final FactSheet.Maker sheets;
  private final Preferences preferences;
  private final Opinions opinions;

  public Desk(
      Database db,
      Sentences sentences,
      Journal journal,
      Models models,
      Ranking ranking,
      Rounds rounds,
      FactSheet.Maker sheets,
      Preferences preferences,
      Opinions opinions) {
    this.sheets = sheets;
    this.preferences = preferences;
    this.opinions = opinions;
    this.db = db;
    this.sentences = sentences;
    this.journal = journal;
    this.models = models;
    this.ranking = ranking;
    this.rounds = rounds;
  }

  /** A sentence that is already open, or else the queue's first; null if that is empty. */
  public @Nullable Item next() {
    Optional<Item> next =
        db.transaction(
            () -> sentences.first("state = 'open' ORDER BY id").or(this::open).map(this::item));
    ranking.refillIfLow();
    return next.orElse(null);
  }

  /** Takes a sentence out of the queue, so that no ranking changes it under the annotator. */
  private Optional<Row> open() {
    Optional<Row> due = ranking.due();
    due.ifPresent(row -> store(row, row.sentence(), State.OPEN, draft(row)));
    return due.map(row -> row(row.id()));
  }

  /** Returns to the pool what was selected and shown, but never touched. */
  public void putBack() {
    db.update(
        "UPDATE sentences SET state = 'pool', held_out = 0, draft = NULL WHERE state = 'open' AND round IS NULL AND reason <> ''");
  }

  public Item get(long id) {
    return db.transaction(() -> item(row(id)));
  }

  private Row row(long id) {
    return sentences
        .first("id = ?", id)
        .orElseThrow(() -> new Conflict("this sentence has been joined to another, or removed"));
  }

  private Item item(Row row) {
    Optional<Row> before = sentences.neighbour(row, true);
    Optional<Row> after = sentences.neighbour(row, false);
    Draft draft = draft(row);
    boolean facts = preferences.showsFacts() && !row.heldOut();
    return new Item(
        row.id(),
        row.revision(),
        row.state(),
        row.heldOut(),
        row.reason(),
        draft,
        before.map(Row::text).orElse(""),
        after.map(Row::text).orElse(""),
        before.map(other -> new Neighbour(other.id(), other.revision())).orElse(null),
        after.map(other -> new Neighbour(other.id(), other.revision())).orElse(null),
        sentences.finishedBefore(row.finished() > 0 ? row.finished() : Long.MAX_VALUE),
        facts ? sheets.of(row, draft, models.current().model()) : null);
  }

  private Draft draft(Row row) {
    if (row.draft() != null) {
      return Json.read(row.draft(), Draft.class);
    }
    Draft bare =
        row.isUnseen()
            ? Drafts.proposed(row.sentence(), List.of())
            : Drafts.given(row.sentence()).withCorrections(row.corrections());
    Draft draft = models.reparser(row.heldOut()).reparse(bare).withMarks(List.of());
    if (!row.isUnseen()) {
      // A later model would fill the gaps otherwise, and what is accepted must be what was shown.
      db.update("UPDATE sentences SET draft = ? WHERE id = ?", Json.write(draft), row.id());
    }
    return draft;
  }

  /** Applies a change. When this returns, it is on disk. */
  public Receipt change(long id, Change change) {
    require(
        !change.name.isEmpty() && change.name.length() <= 64,
        "a change's name has 1 to 64 letters");
    Receipt receipt =
        db.transaction(
            () -> {
              Journal.Entry done = journal.find(change.name).orElseGet(() -> make(id, change));
              Item now = sentences.first("id = ?", done.sentence()).map(this::item).orElse(null);
              return new Receipt(done.sentence(), done.revision(), now);
            });
    if (change.operation instanceof Operation.Finish) {
      rounds.startIfDue();
    }
    return receipt;
  }

  private Journal.Entry make(long id, Change change) {
    Row row = row(id);
    if (row.revision() != change.revision) {
      throw new Conflict("this sentence has been changed in another tab");
    }
    long number = journal.begin(change.name, id);
    long shown =
        change.operation instanceof Operation.Revert revert
            ? revert(number, revert.change())
            : apply(number, row, change.operation);
    spend(shown, Math.max(0, Math.min(MAX_MILLIS, change.millis)));
    journal.end(number, shown);
    return journal.find(change.name).orElseThrow();
  }

  /** Returns the sentence to show afterwards. */
  private long apply(long change, Row row, Operation operation) {
    Draft draft = draft(row);
    journal.touch(change, row.id());
    if (operation instanceof Operation.Edit edit) {
      save(row, edit.apply(draft, models.scheme()));
    } else if (operation instanceof Operation.Finish finish) {
      finish(row, draft.withMarks(List.of()), finish.verdict());
    } else if (operation instanceof Operation.Adopt adopt) {
      adopt(row, draft, adopt);
    } else if (operation instanceof Operation.Split split) {
      split(change, row, draft, split.word());
    } else {
      return join(change, row, draft, (Operation.Join) operation);
    }
    return row.id();
  }

  private void adopt(Row row, Draft draft, Operation.Adopt adopt) {
    Draft theirs = Drafts.given(opinions.theirs(adopt.opinion(), row.id()));
    Draft merged =
        models
            .reparser(row.heldOut())
            .reparse(Adoption.of(draft, theirs, adopt.kind(), adopt.word(), models.scheme()));
    boolean whole =
        row.state() == State.DONE
            && Answers.isWhole(Answers.annotation(merged, row.sentence(), true));
    work(
        row,
        whole
            ? State.DONE
            : row.heldOut() || row.state() == State.OPEN ? State.OPEN : State.PARTIAL,
        merged);
  }

  private void save(Row row, Draft draft) {
    work(row, State.OPEN, models.reparser(row.heldOut()).reparse(draft));
  }

  private void work(Row row, State state, Draft draft) {
    String name = preferences.get().annotator();
    Sentence.Builder named = row.sentence().toBuilder().dropComment(Answers.ANNOTATOR);
    store(
        row,
        (name.isEmpty() ? named : named.comment(Answers.ANNOTATOR, name)).build(),
        state,
        draft);
    db.update(
        "UPDATE sentences SET round = coalesce(round, ?) WHERE id = ?",
        models.current().round(),
        row.id());
  }

  private void store(Row row, Sentence original, State state, Draft draft) {
    Sentence answers = Answers.annotation(draft, original, state == State.DONE);
    // A row that the reader refuses would stop every later round, so the edit is refused now.
    Packed.read(List.of(Packed.of(answers)));
    sentences.revise(row.id(), state, answers, draft);
  }

  private void spend(long id, long millis) {
    db.update("UPDATE sentences SET millis = millis + ? WHERE id = ?", millis, id);
  }

  private void finish(Row row, Draft draft, Operation.Verdict verdict) {
    switch (verdict) {
      case SKIP -> work(row, State.SKIPPED, draft);
      case ACCEPT -> {
        models.scheme().checkFinished(draft);
        work(row, State.DONE, Drafts.accepted(draft, models.task().hasRoles()));
      }
      case ANSWER -> {
        require(!row.heldOut(), "this sentence measures the model, so check and accept all of it");
        models.scheme().checkFinished(draft);
        require(
            Answers.hasAny(draft),
            "nothing is answered yet: confirm or correct something, or skip the sentence");
        require(
            draft.frames().stream().noneMatch(frame -> Answers.isPending(draft, frame.word())),
            "a fact that you changed is not confirmed yet");
        // A fact that was mended in an accepted sentence leaves the rest accepted.
        Sentence answers = Answers.annotation(draft, row.sentence(), true);
        work(
            row,
            Answers.isWhole(answers) && answers.hasRoles() ? State.DONE : State.PARTIAL,
            draft);
      }
    }
  }

  private void split(long change, Row row, Draft draft, int at) {
    List<Draft> parts = Boundaries.split(draft, at);
    Sentence original = row.sentence();
    // Halving would run out of digits when a long sentence is split many times.
    double position = sentences.positionWithin(row, (at - 1.0) / draft.words().size());
    long id = sentences.insert(row.source(), position, original, row.packed());
    journal.made(change, id);
    db.update(
        "UPDATE sentences SET sentence = ? WHERE id = ?",
        Packed.of(renamed(original, "" + id)),
        id);
    save(withUseOf(row, id), parts.get(1));
    save(row, parts.get(0));
  }

  /** A sentence as the original of one of its later parts. */
  static Sentence renamed(Sentence original, String suffix) {
    Sentence.Builder renamed = original.toBuilder().comments(List.of());
    String name = original.comment("sent_id");
    String page = original.comment(DocumentInfo.PAGE);
    if (page != null) {
      renamed.comment(DocumentInfo.PAGE, page);
    }
    return (name == null ? renamed : renamed.comment("sent_id", name + "." + suffix)).build();
  }

  /** The first of the two keeps its row, and with it its id and its comments. */
  private long join(long change, Row row, Draft draft, Operation.Join join) {
    Row other =
        Stream.of(true, false)
            .flatMap(before -> sentences.neighbour(row, before).stream())
            .filter(one -> one.id() == join.neighbour() && one.revision() == join.revision())
            .findAny()
            .orElseThrow(() -> new Conflict("the neighbour has been changed in another tab"));
    require(
        other.isUnseen() || other.state() == State.SKIPPED || other.heldOut() == row.heldOut(),
        "one of these sentences is held out and the other is not, so they cannot be joined");
    Draft theirs = draft(other);
    journal.touch(change, other.id());
    boolean before = other.position() < row.position();
    Row first = before ? other : row;
    Row second = before ? row : other;
    Draft joined = before ? Boundaries.join(theirs, draft) : Boundaries.join(draft, theirs);
    Sentence both =
        Offsets.carried(
            Answers.words(joined, first.sentence()), List.of(first.sentence(), second.sentence()));
    db.update("UPDATE sentences SET sentence = ? WHERE id = ?", Packed.of(both), first.id());
    save(withUseOf(row, first.id()), joined);
    spend(first.id(), second.millis());
    db.update("DELETE FROM sentences WHERE id = ?", second.id());
    return first.id();
  }

  /** Makes a sentence held out or not, as the one is that it came from. */
  private Row withUseOf(Row row, long id) {
    db.update(
        "UPDATE sentences SET held_out = ?, reason = ? WHERE id = ?",
        row.heldOut(),
        row.reason(),
        id);
    return row(id);
  }

  private long revert(long change, String name) {
    Journal.Entry undone =
        journal
            .find(name)
            .filter(entry -> entry.origin() > 0 && !journal.touched(entry.id()).isEmpty())
            .orElseThrow(() -> new GraftException("that step is too long ago to be undone"));
    List<Long> ids = journal.touched(undone.id());
    require(
        journal.intact(undone.id()).size() == ids.size(),
        "that step cannot be undone: another tab has since changed a sentence that it touched");
    long spent = millis(ids);
    ids.forEach(id -> journal.touch(change, id));
    journal.restore(undone.id(), ids);
    spend(undone.origin(), spent - millis(ids));
    return undone.origin();
  }

  private long millis(List<Long> ids) {
    return ids.stream()
        .flatMap(id -> sentences.first("id = ?", id).stream())
        .mapToLong(Row::millis)
        .sum();
  }
}
