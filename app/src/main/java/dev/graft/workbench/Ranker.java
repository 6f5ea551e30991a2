package dev.graft.workbench;

import dev.graft.active.Budget;
import dev.graft.active.Choice;
import dev.graft.active.Query;
import dev.graft.active.Selector;
import dev.graft.active.Strategy;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Pipeline;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Request;
import dev.graft.text.Column;
import dev.graft.text.Paragraph;
import dev.graft.text.Sentence;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Keeps the queue filled. It pages through the pool in bounded memory, and whenever the queue runs
 * low, publishes the best of what it has scored so far.
 */
final class Ranker {
  private static final int PAGE = 128;

  /** The pages to score before the queue is filled again. */
  private static final int PAGES_PER_OFFER = 8;

  /** The plus keeps SQLite from searching by state, which is nearly always 'pool'. */
  private static final String UNSEEN = "+state IN ('pool', 'queued') AND +held_out = 0";

  private static final int LOW = 3;
  private static final int USUAL_WORDS = 25;

  private static final int RANDOM_SAMPLE = 64;
  private static final String QUEUED = "state = 'queued' AND held_out = 0";
  private static final String RESERVE = "state = 'queued' AND held_out = 1";

  final Job job = new Job("ranking", this::rank);
  private final Database db;
  private final Sentences sentences;
  private final Models models;
  private final Options options;
  private volatile int percent;
  private volatile boolean givingWay;

  /** Whether the last whole ranking found anything, so that another one may. */
  private volatile boolean fruitful = true;

  Ranker(Database db, Sentences sentences, Models models, Options options) {
    this.db = db;
    this.sentences = sentences;
    this.models = models;
    this.options = options;
  }

  /** How much of the pool the current ranking has scored. */
  int percent() {
    return percent;
  }

  /** The share of sentences to draw at random: none where there is a test file. */
  int heldOutPercent() {
    boolean hasTestFile = db.number("SELECT count(*) FROM sources WHERE use = 'test'") > 0;
    return hasTestFile ? 0 : options.heldOut();
  }

  void refillIfLow() {
    if (fruitful && !job.isBusy() && job.failure().isEmpty() && isLow()) {
      job.request();
    }
  }

  /** Runs work that will make the ranking obsolete, with the cores to itself, and ranks again. */
  void after(Runnable work) {
    givingWay = true;
    try {
      work.run();
    } finally {
      givingWay = false;
      job.request();
    }
  }

  void poolGrew() {
    fruitful = true;
    refillIfLow();
  }

  private boolean isLow() {
    return sentences.count(QUEUED) < LOW;
  }

  private void rank() {
    percent = 0;
    if (heldOutPercent() == 0) {
      db.update("UPDATE sentences SET state = 'pool', held_out = 0, draft = NULL WHERE " + RESERVE);
    }
    Models.Loaded loaded = models.current();
    Model model = loaded.model();
    long last = db.number("SELECT max(id) FROM sentences");
    // Shuffled pages make what is scored first a fair sample of the pool.
    List<Long> pages =
        LongStream.rangeClosed(0, last / PAGE)
            .boxed()
            .collect(Collectors.toCollection(ArrayList::new));
    Collections.shuffle(pages, new Random(options.training().seed()));
    // Two batches' worth, so that the queue lasts through the next round's training.
    Budget budget =
        new Budget(Budget.Unit.WORDS, 2 * (options.batch() * USUAL_WORDS + options.maxLength()));
    Query query =
        Query.of(budget, models.task(), Strategy.DEFAULT).withLengths(1, options.maxLength());
    Selector selector = selector(model, query);
    String key = "ranked by";
    if (!db.setting(key, "0").equals(String.valueOf(loaded.round()))) {
      // The annotator need not wait for the whole pool to profit from a new model.
      publish(model, query, selector(model, query).offer(sentences.read(QUEUED)));
      db.set(key, loaded.round());
    }
    Deque<Long> unread = new ArrayDeque<>(pages);
    selector.offer(page(unread.remove()));
    while (!unread.isEmpty()) {
      if (isLow() && publish(model, query, selector) && isLow()) {
        // The annotator has used up this selector's choices, which it would only repeat.
        job.request();
      }
      drawHeldOut(last);
      selector.offer(read(unread, pages.size()));
    }
    drawHeldOut(last);
    boolean outdated = publish(model, query, selector);
    fruitful = outdated || sentences.count(QUEUED) > 0;
    percent = 100;
  }

  private Selector selector(Model model, Query query) {
    return new Selector(model, query, options.training().threads())
        .excluding(sentences.read(Sentences.SEEN + " OR (" + RESERVE + ")"));
  }

  /**
   * The sentences of a few pages, and of more until the queue runs low. A page is read when the
   * selector comes to it, so its threads have no gap to wait through.
   */
  private Iterable<Sentence> read(Deque<Long> unread, int all) {
    return () ->
        IntStream.range(0, unread.size())
            .takeWhile(i -> i < PAGES_PER_OFFER || !isLow())
            .boxed()
            .flatMap(
                i -> {
                  percent = 100 - 100 * unread.size() / all;
                  return page(unread.remove()).stream();
                })
            .iterator();
  }

  private List<Sentence> page(long number) {
    job.stopIfStale();
    if (givingWay && !isLow()) {
      throw new CancellationException();
    }
    return sentences.read(
        "id BETWEEN ? AND ? AND " + UNSEEN, number * PAGE, (number + 1) * PAGE - 1);
  }

  /** Replaces the queue, and tells whether the annotator had already seen any of the choices. */
  private boolean publish(Model model, Query query, Selector selector) {
    List<Choice> choices = retokenized(model, query, selector.selection().choices());
    List<String> drafts =
        choices.stream()
            .map(choice -> Json.write(Drafts.proposed(choice.predicted(), choice.questions())))
            .toList();
    return db.transaction(
        () -> {
          db.update("UPDATE sentences SET state = 'pool', draft = NULL WHERE " + QUEUED);
          int queued = 0;
          for (int rank = 0; rank < choices.size(); rank++) {
            Choice choice = choices.get(rank);
            queued += enqueue(choice.predicted(), false, rank, choice.reason(), drafts.get(rank));
          }
          return queued < choices.size();
        });
  }

  private int enqueue(Sentence sentence, boolean heldOut, int rank, String reason, String draft) {
    return db.update(
        "UPDATE sentences SET state = 'queued', held_out = ?, rank = ?, reason = ?, draft = ?"
            + " WHERE id = ? AND text = ? AND (state = 'pool' OR (? AND state = 'queued'))",
        heldOut,
        rank,
        reason,
        draft,
        Sentences.id(sentence),
        sentence.text(),
        heldOut);
  }

  /** The starting model split the pool, so choices from raw text are split again by a later one. */
  private List<Choice> retokenized(Model model, Query query, List<Choice> choices) {
    if (!model.stages().contains(StageKind.TOKENIZE) || model.equals(models.start())) {
      return choices;
    }
    Pipeline tokenizer = new Pipeline(model, Set.of(StageKind.TOKENIZE), Request.DEFAULT, 1);
    List<Choice> result = new ArrayList<>();
    for (Choice choice : choices) {
      Sentence old = choice.predicted();
      Sentence split =
          old.hasOffsets()
              ? tokenizer.tokenize(Paragraph.of(old.text(), Paragraph.Kind.SENTENCE)).get(0)
              : old;
      if (Arrays.equals(split.column(Column.FORM), old.column(Column.FORM))) {
        result.add(choice);
      } else {
        Sentence same = split.toBuilder().comments(old.comments()).origin(old.origin()).build();
        result.addAll(new Selector(model, query, 1).offer(List.of(same)).selection().choices());
      }
    }
    return result;
  }

  /** Keeps a batch of sentences ready that are drawn evenly from the pool, but for its junk. */
  private void drawHeldOut(long last) {
    long ready = sentences.count(RESERVE);
    if (heldOutPercent() == 0 || last == 0 || isReading()) {
      return;
    }
    long drawn = sentences.count(Sentences.SEEN + " AND held_out = 1") + ready;
    // A small pool must not be used up by the reserve.
    long size = Math.min(options.batch() + 1L, 1 + last * options.heldOut() / 200) - ready;
    if (size <= 0) {
      return;
    }
    long seed = options.training().seed() + drawn;
    String ids =
        new Random(seed)
            .longs(RANDOM_SAMPLE + 2 * size, 1, last + 1)
            .mapToObj(String::valueOf)
            .collect(Collectors.joining(","));
    Query query =
        Query.of(new Budget(Budget.Unit.SENTENCES, (int) size), models.task(), Strategy.RANDOM)
            .withLengths(1, options.maxLength())
            .withSeed(seed);
    List<Choice> choices =
        selector(models.start(), query)
            .offer(sentences.read("id IN (" + ids + ") AND " + UNSEEN))
            .selection()
            .choices();
    db.change(
        () -> {
          for (int i = 0; i < choices.size(); i++) {
            Choice choice = choices.get(i);
            String draft = Json.write(Drafts.proposed(choice.predicted(), choice.questions()));
            enqueue(choice.predicted(), true, (int) drawn + i, "drawn at random", draft);
          }
        });
  }

  /** A draw from the part of a text that has been read would not be even. */
  private boolean isReading() {
    return db.number("SELECT count(*) FROM sources WHERE complete = 0") > 0;
  }
}
