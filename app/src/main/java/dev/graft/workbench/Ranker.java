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

  private static final int USUAL_WORDS = 25;

  final Job job = new Job("ranking", this::rank);
  private final Database db;
  private final Sentences sentences;
  private final Models models;
  private final Queue queue;
  private final HeldOut heldOut;
  private final Options options;
  private volatile int percent;
  private volatile boolean givingWay;

  /** Whether the last whole ranking found anything, so that another one may. */
  private volatile boolean fruitful = true;

  Ranker(
      Database db,
      Sentences sentences,
      Models models,
      Queue queue,
      HeldOut heldOut,
      Options options) {
    this.db = db;
    this.sentences = sentences;
    this.models = models;
    this.queue = queue;
    this.heldOut = heldOut;
    this.options = options;
  }

  /** How much of the pool the current ranking has scored. */
  int percent() {
    return percent;
  }

  void refillIfLow() {
    if (fruitful && !job.isBusy() && job.failure().isEmpty() && queue.isLow()) {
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

  private void rank() {
    percent = 0;
    heldOut.releaseIfUnwanted();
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
    Selector selector = queue.selector(model, query);
    String key = "ranked by";
    if (!db.setting(key, "0").equals(String.valueOf(loaded.round()))) {
      // The annotator need not wait for the whole pool to profit from a new model.
      publish(model, query, queue.selector(model, query).offer(sentences.read(Queue.SELECTED)));
      db.set(key, loaded.round());
    }
    Deque<Long> unread = new ArrayDeque<>(pages);
    selector.offer(page(unread.remove()));
    while (!unread.isEmpty()) {
      if (queue.isLow() && publish(model, query, selector) && queue.isLow()) {
        // The annotator has used up this selector's choices, which it would only repeat.
        job.request();
      }
      heldOut.draw(last);
      selector.offer(read(unread, pages.size()));
    }
    heldOut.draw(last);
    boolean outdated = publish(model, query, selector);
    fruitful = outdated || sentences.count(Queue.SELECTED) > 0;
    percent = 100;
  }

  /**
   * The sentences of a few pages, and of more until the queue runs low. A page is read when the
   * selector comes to it, so its threads have no gap to wait through.
   */
  private Iterable<Sentence> read(Deque<Long> unread, int all) {
    return () ->
        IntStream.range(0, unread.size())
            .takeWhile(i -> i < PAGES_PER_OFFER || !queue.isLow())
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
    if (givingWay && !queue.isLow()) {
      throw new CancellationException();
    }
    return sentences.read(
        "id BETWEEN ? AND ? AND " + Sentences.UNSEEN, number * PAGE, (number + 1) * PAGE - 1);
  }

  /** Replaces the queue, and tells whether the annotator had already seen any of the choices. */
  private boolean publish(Model model, Query query, Selector selector) {
    return queue.replace(retokenized(model, query, selector.selection().choices()));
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
}
