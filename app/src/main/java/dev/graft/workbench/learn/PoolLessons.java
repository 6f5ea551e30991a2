package dev.graft.workbench.learn;

import dev.graft.job.Adapting;
import dev.graft.learn.Progress;
import dev.graft.pipeline.Model;
import dev.graft.stage.Training;
import dev.graft.text.Sentence;
import dev.graft.workbench.model.Models;
import dev.graft.workbench.run.Background;
import dev.graft.workbench.store.Database;
import dev.graft.workbench.store.Sentences;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/**
 * Lets a starting model that has a teacher learn from the pool's raw text, as {@code adapt --raw}
 * does. That is slow, so it is done once for a pool, and the rounds start from the result.
 */
public final class PoolLessons {
  private static final String TAUGHT = "taught from";

  /** Less text than this teaches nothing, and more sentences than that are not read. */
  private static final int FEWEST_WORDS = 2000;

  private static final int MOST_SENTENCES = 8000;

  public final Background job = new Background("learning from the pool", this::teach);
  private final Database db;
  private final Sentences sentences;
  private final Models models;
  private final Rounds rounds;
  private final Training training;

  public PoolLessons(
      Database db, Sentences sentences, Models models, Rounds rounds, Training training) {
    this.db = db;
    this.sentences = sentences;
    this.models = models;
    this.rounds = rounds;
    this.training = training;
  }

  private void teach() {
    Model start = models.start();
    String pool =
        db.list("SELECT id FROM sources WHERE use = 'pool' AND NOT removed", r -> r.getLong(1))
            .toString();
    if (db.number("SELECT count(*) FROM sources WHERE complete = 0") > 0
        || pool.equals(db.setting(TAUGHT, ""))) {
      return;
    }
    // The hashes put the sentences in a random order.
    String sample =
        "id IN (SELECT id FROM sentences WHERE "
            + Sentences.UNSEEN
            + " ORDER BY spelling LIMIT "
            + MOST_SENTENCES
            + ")";
    if (db.number("SELECT sum(words) FROM sentences WHERE " + sample) < FEWEST_WORDS) {
      return;
    }
    Supplier<List<Sentence>> text =
        () ->
            sentences.read(sample).stream()
                .sorted(Comparator.comparingInt(each -> each.text().hashCode() * 0x9e3779b9))
                .toList();
    Adapting.taught(start, text, training.with(Progress.NONE))
        .filter(taught -> models.setBase(start, taught))
        .ifPresent(taught -> rounds.startAnew(() -> db.set(TAUGHT, pool)));
  }
}
