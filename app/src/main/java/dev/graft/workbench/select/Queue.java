package dev.graft.workbench.select;

import dev.graft.active.Choice;
import dev.graft.job.Criteria;
import dev.graft.job.Feed;
import dev.graft.job.Selecting;
import dev.graft.pipeline.Model;
import dev.graft.text.Sentence;
import dev.graft.workbench.draft.Drafts;
import dev.graft.workbench.store.Database;
import dev.graft.workbench.store.Fingerprint;
import dev.graft.workbench.store.Json;
import dev.graft.workbench.store.Sentences;
import dev.graft.workbench.store.Sentences.Row;
import java.util.List;
import java.util.Optional;
import java.util.Set;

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

  /** The first of one part. A text that was seen or imported since it was queued is dropped. */
  Optional<Row> first(boolean heldOut) {
    release("state = 'queued' AND " + Fingerprint.among(Fingerprint.query(Sentences.SEEN)));
    return sentences.first((heldOut ? RESERVE : SELECTED) + " ORDER BY rank");
  }

  /** A selection that passes over whatever repeats a sentence that is seen or held out. */
  Selecting selecting(Model model, Criteria criteria) {
    Selecting selecting = new Selecting(model, List.of(), Set.of(), criteria, threads);
    selecting.exclude(sentences.read(Sentences.SEEN + " OR (" + RESERVE + ")"));
    return selecting;
  }

  /** Offers a selection more of the pool, and returns its choices from all of it so far. */
  static List<Choice> choose(Selecting selecting, Iterable<Sentence> more) {
    return selecting.run(Feed.of(more), (sentence, cause) -> {}).choices();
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

  /** Replaces the selected sentences by those of some facts. */
  void ask(List<FactPicker.Pick> picks) {
    db.change(
        () -> {
          release(SELECTED);
          for (int i = 0; i < picks.size(); i++) {
            FactPicker.Pick pick = picks.get(i);
            if (db.update(
                    "UPDATE sentences SET state = 'queued', rank = ?, reason = ? WHERE id = ? AND state = 'pool'",
                    i,
                    pick.reason(),
                    pick.sentence())
                > 0) {
              db.update("DELETE FROM asked WHERE sentence = ?", pick.sentence());
              db.update("INSERT INTO asked VALUES (?, ?)", pick.sentence(), pick.word());
            }
          }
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
