package dev.graft.workbench;

import dev.graft.active.Choice;
import dev.graft.active.Query;
import dev.graft.active.Selector;
import dev.graft.pipeline.Model;
import dev.graft.workbench.Sentences.Row;
import java.util.List;
import java.util.Optional;

/** The sentences that wait for the annotator, pre-annotated: selected ones, and held-out ones. */
final class Queue {
  static final String SELECTED = "state = 'queued' AND held_out = 0";
  static final String RESERVE = "state = 'queued' AND held_out = 1";

  private static final int LOW = 3;

  private final Database db;
  private final Sentences sentences;
  private final int threads;

  Queue(Database db, Sentences sentences, int threads) {
    this.db = db;
    this.sentences = sentences;
    this.threads = threads;
  }

  boolean isLow() {
    return sentences.count(SELECTED) < LOW;
  }

  Optional<Row> first(boolean heldOut) {
    return sentences.first((heldOut ? RESERVE : SELECTED) + " ORDER BY rank");
  }

  /** A selector that passes over whatever repeats a sentence that is seen or held out. */
  Selector selector(Model model, Query query) {
    return new Selector(model, query, threads)
        .excluding(sentences.read(Sentences.SEEN + " OR (" + RESERVE + ")"));
  }

  /** Replaces the selected sentences, and tells whether the annotator had already seen any. */
  boolean replace(List<Choice> choices) {
    List<String> drafts = choices.stream().map(Queue::draft).toList();
    return db.transaction(
        () -> {
          release(SELECTED);
          int queued = 0;
          for (int i = 0; i < choices.size(); i++) {
            queued += add(choices.get(i), false, i, drafts.get(i));
          }
          return queued < choices.size();
        });
  }

  /** Adds held-out sentences, after as many as have been drawn before. */
  void reserve(List<Choice> choices, long drawn) {
    db.change(
        () -> {
          for (int i = 0; i < choices.size(); i++) {
            add(choices.get(i), true, drawn + i, draft(choices.get(i)));
          }
        });
  }

  /** Puts one part of the queue back into the pool. */
  void release(String part) {
    db.update("UPDATE sentences SET state = 'pool', held_out = 0, draft = NULL WHERE " + part);
  }

  private static String draft(Choice choice) {
    return Json.write(Drafts.proposed(choice.predicted(), choice.questions()));
  }

  private int add(Choice choice, boolean heldOut, long rank, String draft) {
    return db.update(
        "UPDATE sentences SET state = 'queued', held_out = ?, rank = ?, reason = ?, draft = ?"
            + " WHERE id = ? AND text = ? AND (state = 'pool' OR (? AND state = 'queued'))",
        heldOut,
        rank,
        heldOut ? "drawn at random" : choice.reason(),
        draft,
        Sentences.id(choice.predicted()),
        choice.predicted().text(),
        heldOut);
  }
}
