package dev.graft.workbench.select;

import dev.graft.active.Budget;
import dev.graft.active.Strategy;
import dev.graft.job.Criteria;
import dev.graft.text.Sentence;
import dev.graft.workbench.facts.Preferences;
import dev.graft.workbench.model.Models;
import dev.graft.workbench.run.WorkbenchOptions;
import dev.graft.workbench.store.Database;
import dev.graft.workbench.store.Sentences;
import java.util.List;
import java.util.Random;

/** Draws the sentences that the models are scored on: evenly from the pool, but for its junk. */
final class HeldOut {
  private static final int SAMPLE = 64;

  private final Database db;
  private final Sentences sentences;
  private final Models models;
  private final Queue queue;
  private final Preferences preferences;
  private final WorkbenchOptions options;

  HeldOut(
      Database db,
      Sentences sentences,
      Models models,
      Queue queue,
      Preferences preferences,
      WorkbenchOptions options) {
    this.preferences = preferences;
    this.db = db;
    this.sentences = sentences;
    this.models = models;
    this.queue = queue;
    this.options = options;
  }

  /** The share of sentences to draw: none where there is a test file, or nobody sees trees. */
  int percent() {
    boolean hasTestFile =
        db.number(
                "SELECT count(*) FROM sources WHERE use = 'test'"
                    + " AND EXISTS (SELECT 1 FROM versions WHERE change = sources.change)")
            > 0;
    return hasTestFile || preferences.showsFacts() ? 0 : options.heldOut();
  }

  /** Whether the next sentence should be a held-out one, to keep up their share. */
  boolean isDue() {
    String shown = Sentences.SEEN + " AND reason <> ''";
    long heldOut = sentences.count(shown + " AND held_out = 1");
    return 100 * (heldOut + 1) <= percent() * (sentences.count(shown) + 1);
  }

  void releaseIfUnwanted() {
    if (percent() == 0) {
      queue.release(Queue.RESERVE);
    }
  }

  /** Keeps a batch ready. */
  void draw() {
    // A draw from the part of a text that has been read would not be even.
    boolean reading = db.number("SELECT count(*) FROM sources WHERE complete = 0") > 0;
    long ready = sentences.count(Queue.RESERVE);

    long pool = db.number("SELECT sum(sentences) FROM sources WHERE use = 'pool' AND NOT removed");
    // A small pool must not be used up by the reserve.
    long size = Math.min(options.batch() + 1L, 1 + pool * options.heldOut() / 200) - ready;
    if (percent() == 0 || pool == 0 || reading || size <= 0) {
      return;
    }
    long drawn = sentences.count(Sentences.SEEN + " AND held_out = 1") + ready;
    long seed = options.training().seed() + drawn;
    // Ids have gaps where files were removed or imported, so the rows are shuffled by a hash.
    String ids =
        "SELECT id FROM sentences WHERE state IN ('pool', 'queued') AND held_out = 0"
            + " ORDER BY (id * id % 2147483647) * ? % 2147483647 LIMIT ?";
    long scramble = new Random(seed).nextInt(1 << 30, Integer.MAX_VALUE);
    Budget budget = new Budget(Budget.Unit.SENTENCES, (int) size);
    Criteria criteria = options.criteria(budget, Strategy.RANDOM, models.task(), seed);
    List<Sentence> sample = sentences.read("id IN (" + ids + ")", scramble, SAMPLE + 2 * size);
    queue.reserve(Queue.choose(queue.selecting(models.start(), criteria), sample), drawn);
  }
}
