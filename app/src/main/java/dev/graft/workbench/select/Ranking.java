package dev.graft.workbench.select;

import static dev.graft.workbench.draft.Refusals.require;

import dev.graft.active.Budget;
import dev.graft.active.Choice;
import dev.graft.active.Strategy;
import dev.graft.error.CancelledException;
import dev.graft.job.Criteria;
import dev.graft.job.Selecting;
import dev.graft.learn.Workers;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Pipeline;
import dev.graft.pipeline.StageKind;
import dev.graft.search.TreePattern;
import dev.graft.stage.Request;
import dev.graft.text.Column;
import dev.graft.text.Paragraph;
import dev.graft.text.Sentence;
import dev.graft.workbench.facts.FactIndex;
import dev.graft.workbench.facts.Preferences;
import dev.graft.workbench.model.Models;
import dev.graft.workbench.run.Background;
import dev.graft.workbench.run.WorkbenchOptions;
import dev.graft.workbench.store.Database;
import dev.graft.workbench.store.Sentences;
import dev.graft.workbench.store.Sentences.Row;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Keeps the queue filled. It pages through the pool in bounded memory, and whenever the queue runs
 * low, publishes the best of what it has scored so far.
 */
public final class Ranking {
  private static final int PAGE = 128;

  /** The pages to score before the queue is filled again. */
  private static final int PAGES_PER_OFFER = 8;

  private static final int USUAL_WORDS = 25;
  private static final int PERCENT_PER_PICK = 10;

  public final Background job = new Background("ranking", this::rank);
  private final Database db;
  private final Sentences sentences;
  private final Models models;
  private final FactIndex index;
  private final Preferences preferences;
  private final Queue queue;
  private final HeldOut heldOut;
  private final WorkbenchOptions options;
  private volatile int percent;
  private volatile int pickedAt;
  private volatile boolean givingWay;

  /** The pattern that selected sentences must match, or "". Held-out ones stay a fair sample. */
  private volatile String focus = "";

  /** Whether the last whole ranking found anything, so that another one may. */
  private volatile boolean fruitful = true;

  public Ranking(
      Database db,
      Sentences sentences,
      Models models,
      FactIndex index,
      Preferences preferences,
      WorkbenchOptions options) {
    this.index = index;
    this.preferences = preferences;
    this.db = db;
    this.sentences = sentences;
    this.models = models;
    this.options = options;
    queue = new Queue(db, sentences, options.training().threads());
    heldOut = new HeldOut(db, sentences, models, queue, preferences, options);
    index.onProgress(
        this::factsChanged,
        () -> {
          if (preferences.showsFacts()) {
            job.request();
          }
        });
  }

  /** The sentence to show next: a selected one, or a held-out one to keep up their share. */
  public Optional<Row> due() {
    Optional<Row> row = queue.first(heldOut.isDue()).or(() -> queue.first(false));
    return row.isEmpty() && heldOut.percent() > 0 && !job.isBusy() ? queue.first(true) : row;
  }

  /** Empties the queue, so that another starting model proposes all that is not yet shown. */
  public void clear() {
    queue.release("state = 'queued'");
  }

  public String focus() {
    return focus;
  }

  /** Selects only what matches a pattern, until nothing more does. An empty one ends that. */
  public void focus(String pattern) {
    if (!pattern.isBlank()) {
      require(
          !TreePattern.parse(pattern).needsRoles() || models.task().hasRoles(),
          "the pattern names roles, but this project corrects only trees");
    }
    focus = pattern.strip();
    queue.release(Queue.SELECTED);
    job.restart();
  }

  /** How much of the pool the current ranking has scored. */
  public int percent() {
    return preferences.showsFacts() ? index.percent() : percent;
  }

  public void refillIfLow() {
    if (fruitful && !job.isBusy() && job.failure().isEmpty() && queue.isLow()) {
      job.request();
    }
  }

  /** Runs work that will make the ranking obsolete, with the cores to itself, and ranks again. */
  public void after(Runnable work) {
    givingWay = true;
    index.pause(true);
    try {
      work.run();
    } finally {
      givingWay = false;
      index.pause(false);
      job.restart();
    }
  }

  /** Picking is quick, but not so quick as to follow every page of a large pool. */
  private void factsChanged() {
    if (preferences.showsFacts()
        && (queue.isLow()
            || index.percent() >= pickedAt + PERCENT_PER_PICK
            || index.percent() < pickedAt)) {
      job.request();
    }
  }

  private void pickFacts() {
    pickedAt = index.percent();
    if (index.isMarked()) {
      List<FactPicker.Pick> picks =
          new FactPicker(db, options.maxLength()).pick(2 * options.batch() + 2);
      queue.ask(picks);
      fruitful = !picks.isEmpty();
    }
  }

  void poolGrew() {
    index.refresh();
    fruitful = true;
    refillIfLow();
  }

  private void rank() {
    percent = 0;
    heldOut.releaseIfUnwanted();
    index.refresh();
    if (preferences.showsFacts()) {
      pickFacts();
      return;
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
    Criteria criteria = options.criteria(budget, Strategy.DEFAULT, models.task(), 1);
    Selecting selecting = queue.selecting(model, criteria);
    String pattern = focus;
    if (!pattern.isEmpty()) {
      selecting.where(TreePattern.parse(pattern));
    }
    String key = "ranked by";
    if (!db.setting(key, "0").equals(String.valueOf(loaded.round()))) {
      // The annotator need not wait for the whole pool to profit from a new model.
      List<Sentence> queued = sentences.read(Queue.SELECTED);
      publish(model, criteria, Queue.choose(queue.selecting(model, criteria), queued));
      db.set(key, loaded.round());
    }
    Deque<Long> unread = new ArrayDeque<>(pages);
    List<Choice> choices = Queue.choose(selecting, page(unread.remove()));
    while (!unread.isEmpty()) {
      if (queue.isLow() && publish(model, criteria, choices) && queue.isLow()) {
        // The annotator has used up this selection's choices, which it would only repeat.
        job.restart();
      }
      heldOut.draw();
      choices = Queue.choose(selecting, read(unread, pages.size()));
    }
    heldOut.draw();
    boolean outdated = publish(model, criteria, choices);
    fruitful = outdated || sentences.count(Queue.SELECTED) > 0;
    percent = 100;
    if (!fruitful && !pattern.isEmpty() && pattern.equals(focus)) {
      focus("");
    }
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
    Workers.checkCancelled();
    if (givingWay && !queue.isLow()) {
      throw new CancelledException();
    }
    return sentences.read(
        "id BETWEEN ? AND ? AND " + Sentences.UNSEEN, number * PAGE, (number + 1) * PAGE - 1);
  }

  /** Replaces the queue, and tells whether the annotator had already seen any of the choices. */
  private boolean publish(Model model, Criteria criteria, List<Choice> choices) {
    return queue.replace(retokenized(model, criteria, choices));
  }

  /** The starting model split the pool, so choices from raw text are split again by a later one. */
  private List<Choice> retokenized(Model model, Criteria criteria, List<Choice> choices) {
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
        Selecting again = new Selecting(model, List.of(), Set.of(), criteria, 1);
        result.addAll(Queue.choose(again, List.of(same)));
      }
    }
    return result;
  }
}
