package dev.graft.workbench;

import dev.graft.active.Budget;
import dev.graft.active.Query;
import dev.graft.active.Strategy;
import dev.graft.text.Sentence;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/** Draws the sentences that the models are scored on: evenly from the pool, but for its junk. */
final class HeldOut {
  private static final int SAMPLE = 64;

  private final Database db;
  private final Sentences sentences;
  private final Models models;
  private final Queue queue;
  private final Options options;

  HeldOut(Database db, Sentences sentences, Models models, Queue queue, Options options) {
    this.db = db;
    this.sentences = sentences;
    this.models = models;
    this.queue = queue;
    this.options = options;
  }

  /** The share of sentences to draw: none where there is a test file. */
  int percent() {
    boolean hasTestFile = db.number("SELECT count(*) FROM sources WHERE use = 'test'") > 0;
    return hasTestFile ? 0 : options.heldOut();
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

  /** Keeps a batch ready, from the rows up to {@code last}. */
  void draw(long last) {
    // A draw from the part of a text that has been read would not be even.
    boolean reading = db.number("SELECT count(*) FROM sources WHERE complete = 0") > 0;
    long ready = sentences.count(Queue.RESERVE);
    // A small pool must not be used up by the reserve.
    long size = Math.min(options.batch() + 1L, 1 + last * options.heldOut() / 200) - ready;
    if (percent() == 0 || last == 0 || reading || size <= 0) {
      return;
    }
    long drawn = sentences.count(Sentences.SEEN + " AND held_out = 1") + ready;
    long seed = options.training().seed() + drawn;
    String ids =
        new Random(seed)
            .longs(SAMPLE + 2 * size, 1, last + 1)
            .mapToObj(String::valueOf)
            .collect(Collectors.joining(","));
    Query query =
        Query.of(new Budget(Budget.Unit.SENTENCES, (int) size), models.task(), Strategy.RANDOM)
            .withLengths(1, options.maxLength())
            .withSeed(seed);
    List<Sentence> sample = sentences.read("id IN (" + ids + ") AND " + Sentences.UNSEEN);
    queue.reserve(queue.selector(models.start(), query).offer(sample).selection().choices(), drawn);
  }
}
