package dev.graft.workbench;

import static dev.graft.workbench.Refusals.require;

import dev.graft.error.GraftException;
import dev.graft.text.Sentence;
import dev.graft.workbench.Sentences.Row;
import dev.graft.workbench.Sentences.State;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Hands sentences to the annotator, and stores what comes back. */
final class Desk {
  /** The most time that one change adds to the time spent. */
  private static final long MAX_MILLIS = 3_600_000;

  /** What the annotator does with a draft. */
  enum Action {
    SAVE,
    ACCEPT,
    /** Finishes it with only the fixed values. */
    ANSWER,
    SKIP,
    /** Makes the words from {@code at} on a sentence of their own. */
    SPLIT_AFTER,
    /** Makes the words before {@code at} a sentence of their own. */
    SPLIT_BEFORE,
    JOIN_AFTER,
    JOIN_BEFORE
  }

  /**
   * A change to a sentence.
   *
   * @param revision the one that the page last saw
   * @param edit a name by which the change is known if it is sent again, after a lost reply
   * @param millis the time spent since the last change
   */
  record Change(Action action, long revision, String edit, Draft draft, int at, long millis) {}

  /** A sentence for the page, with the text of its neighbours. */
  record Item(
      long id,
      long revision,
      State state,
      boolean heldOut,
      String reason,
      Draft draft,
      String before,
      String after) {}

  /** The sentence has changed since the page saw it, or is now part of its neighbour. */
  static final class Conflict extends GraftException {
    private static final long serialVersionUID = 1;

    Conflict(String message) {
      super(message);
    }
  }

  private final Database db;
  private final Sentences sentences;
  private final Models models;
  private final Queue queue;
  private final HeldOut heldOut;
  private final Ranker ranker;
  private final Trainer trainer;

  Desk(
      Database db,
      Sentences sentences,
      Models models,
      Queue queue,
      HeldOut heldOut,
      Ranker ranker,
      Trainer trainer) {
    this.db = db;
    this.sentences = sentences;
    this.models = models;
    this.queue = queue;
    this.heldOut = heldOut;
    this.ranker = ranker;
    this.trainer = trainer;
  }

  /** A sentence that is already open, or else the queue's first; null if that is empty. */
  @Nullable Item next() {
    Optional<Item> next =
        db.transaction(
            () -> sentences.first("state = 'open' ORDER BY id").or(this::open).map(this::item));
    ranker.refillIfLow();
    return next.orElse(null);
  }

  /** Takes a sentence out of the queue, so that no ranking changes it under the annotator. */
  private Optional<Row> open() {
    Optional<Row> row = queue.first(heldOut.isDue()).or(() -> queue.first(false));
    if (row.isEmpty() && heldOut.percent() > 0 && !ranker.job.isBusy()) {
      row = queue.first(true);
    }
    row.ifPresent(
        r -> {
          Draft draft = draft(r);
          sentences.revise(
              r.id(), State.OPEN, Answers.annotation(draft, r.sentence(), false), draft);
        });
    return row.map(r -> row(r.id()));
  }

  Item get(long id) {
    return db.transaction(() -> item(row(id)));
  }

  private Row row(long id) {
    return sentences
        .first("id = ?", id)
        .orElseThrow(() -> new Conflict("this sentence has been joined to its neighbour"));
  }

  private Item item(Row row) {
    return new Item(
        row.id(),
        row.revision(),
        row.state(),
        row.heldOut(),
        row.reason(),
        draft(row),
        sentences.neighbour(row, true).map(Row::text).orElse(""),
        sentences.neighbour(row, false).map(Row::text).orElse(""));
  }

  private Draft draft(Row row) {
    if (row.draft() != null) {
      return Json.read(row.draft(), Draft.class);
    }
    Sentence sentence = row.sentence();
    return models
        .reparser(row.heldOut())
        .reparse(row.isUnseen() ? Drafts.proposed(sentence, List.of()) : Drafts.given(sentence));
  }

  /** Applies a change. When this returns, it is on disk. */
  Item change(long id, Change change) {
    change.draft.check();
    require(
        !change.edit.isEmpty() && change.edit.length() <= 64, "an edit's name has 1 to 64 letters");
    Item item =
        db.transaction(
            () -> {
              Row row = row(id);
              if (!row.edit().equals(change.edit)) {
                if (row.revision() != change.revision) {
                  throw new Conflict("this sentence has been changed in another tab");
                }
                apply(row, change);
                db.update(
                    "UPDATE sentences SET edit = ?, millis = millis + ?, round = coalesce(round, ?)"
                        + " WHERE id = ?",
                    change.edit,
                    Math.max(0, Math.min(MAX_MILLIS, change.millis)),
                    models.current().round(),
                    id);
              }
              return item(row(id));
            });
    if (change.action == Action.ACCEPT || change.action == Action.ANSWER) {
      trainer.startIfDue();
    }
    return item;
  }

  private void apply(Row row, Change change) {
    Draft draft = change.draft;
    switch (change.action) {
      case SAVE -> save(row, draft);
      case ACCEPT -> accept(row, draft);
      case ANSWER -> answer(row, draft);
      case SKIP -> store(row, State.SKIPPED, draft);
      case SPLIT_AFTER -> split(row, draft, change.at, false);
      case SPLIT_BEFORE -> split(row, draft, change.at, true);
      case JOIN_AFTER -> join(row, draft, false);
      case JOIN_BEFORE -> join(row, draft, true);
    }
  }

  private void save(Row row, Draft draft) {
    store(row, State.OPEN, models.reparser(row.heldOut()).reparse(draft));
  }

  private void store(Row row, State state, Draft draft) {
    Sentence answers = Answers.annotation(draft, row.sentence(), state == State.DONE);
    // A row that the reader refuses would stop every later round, so the edit is refused now.
    Packed.read(List.of(Packed.of(answers)));
    sentences.revise(row.id(), state, answers, draft);
  }

  private void accept(Row row, Draft draft) {
    Labels.of(models.start()).checkFinished(draft);
    store(row, State.DONE, Drafts.accepted(draft, models.task().hasRoles()));
  }

  private void answer(Row row, Draft draft) {
    require(!row.heldOut(), "this sentence measures the model, so check and accept all of it");
    Labels.of(models.start()).checkFinished(draft);
    Sentence answers = Answers.annotation(draft, row.sentence(), false);
    require(
        draft.retokenized()
            || answers.hasRoles()
            || draft.words().stream()
                .anyMatch(word -> word.fixed().stream().anyMatch(f -> f != Draft.Field.PREDICATE)),
        "nothing is answered yet: confirm or correct something, or skip the sentence");
    store(row, State.PARTIAL, draft);
  }

  private void split(Row row, Draft draft, int at, boolean before) {
    List<Draft> parts = Boundaries.split(draft, at);
    double beyond =
        sentences
            .neighbour(row, before)
            .map(Row::position)
            .orElse(row.position() + (before ? -1 : 1));
    Sentence original = row.sentence();
    long id = sentences.insert(row.source(), (row.position() + beyond) / 2, original, row.packed());
    Sentence.Builder renamed = original.toBuilder().comments(List.of());
    String name = original.comment("sent_id");
    if (name != null) {
      renamed.comment("sent_id", name + "." + id);
    }
    db.update(
        "UPDATE sentences SET held_out = ?, reason = ?, sentence = ? WHERE id = ?",
        row.heldOut(),
        row.reason(),
        Packed.of(renamed.build()),
        id);
    save(row(id), parts.get(before ? 0 : 1));
    save(row, parts.get(before ? 1 : 0));
  }

  private void join(Row row, Draft draft, boolean before) {
    Row other =
        sentences
            .neighbour(row, before)
            .orElseThrow(() -> new GraftException("there is no sentence on that side"));
    require(
        other.isUnseen() || other.state() == State.SKIPPED || other.heldOut() == row.heldOut(),
        "one of these sentences is held out and the other is not, so they cannot be joined");
    Draft theirs = draft(other);
    save(row, before ? Boundaries.join(theirs, draft) : Boundaries.join(draft, theirs));
    db.update(
        "UPDATE sentences SET millis = millis + (SELECT millis FROM sentences WHERE id = ?)"
            + " WHERE id = ?",
        other.id(),
        row.id());
    db.update("DELETE FROM sentences WHERE id = ?", other.id());
  }
}
