package dev.graft.workbench.learn;

import dev.graft.error.GraftException;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.StageKind;
import dev.graft.pipeline.Unchecked;
import dev.graft.text.Sentence;
import dev.graft.workbench.draft.Answers;
import dev.graft.workbench.model.Models;
import dev.graft.workbench.run.Background;
import dev.graft.workbench.run.WorkbenchOptions;
import dev.graft.workbench.select.Ranking;
import dev.graft.workbench.store.Database;
import dev.graft.workbench.store.Fingerprint;
import dev.graft.workbench.store.Sentences;
import java.util.List;

/**
 * Runs the rounds. Each adapts the starting model to all corrections so far, as {@code graft adapt}
 * would, so a mistake that is mended later leaves no trace.
 */
public final class Rounds {
  /** The sequence number up to which a round has been asked for. It outlives a crash. */
  private static final String WANTED = "adapt up to";

  public final Background job = new Background("adapting", this::train);

  /** Also runs at each start, for a round that ended just before a crash. */
  public final Background shrinking;

  private final Database db;
  private final Sentences sentences;
  private final Models models;
  private final Ranking ranking;
  private final WorkbenchOptions options;

  public Rounds(
      Database db, Sentences sentences, Models models, Ranking ranking, WorkbenchOptions options) {
    this.db = db;
    this.sentences = sentences;
    this.models = models;
    this.ranking = ranking;
    this.options = options;
    shrinking =
        new Background("packing earlier rounds", () -> models.shrinkEarlier(Models.EARLIER_BYTES));
  }

  /** The finished sentences that no round has learnt from, or been asked to. */
  public long pending() {
    return sentences.count(Sentences.FINISHED + " AND held_out = 0 AND finished > ?", wanted());
  }

  private long wanted() {
    return Long.parseLong(db.setting(WANTED, "0"));
  }

  /** Starts a round if a batch is full, or if one was cut short. */
  public void startIfDue() {
    if (pending() >= options.batch() && hasData()) {
      start();
    } else if (!job.isBusy() && job.failure().isEmpty() && wanted() > models.latest().finished()) {
      job.request();
    }
  }

  private boolean hasData() {
    return sentences.first(Sentences.TRAINING).isPresent();
  }

  public void start() {
    if (!hasData()) {
      throw new GraftException("there is nothing to learn from yet: finish a sentence first");
    }
    want();
  }

  private void want() {
    db.change(() -> db.set(WANTED, sentences.lastFinished()));
    job.request();
  }

  /** Starts a round because annotation that an earlier one may have learnt is gone. */
  public void relearn() {
    if (models.latest().number() > 0 || job.isBusy()) {
      want();
    }
  }

  /**
   * Starts a round because the model that rounds start from has changed, which the note records.
   */
  void startAnew(Runnable note) {
    db.change(
        () -> {
          note.run();
          db.set(WANTED, sentences.nextFinished());
        });
    job.request();
  }

  /** The finished sentences that the model in use has not learnt from. */
  public long unlearnt() {
    long upTo = models.rounds().get(models.current().round()).finished();
    return sentences.count(Sentences.TRAINING + " AND finished > ?", upTo);
  }

  private void train() {
    long upTo = sentences.lastFinished();
    Models.Round latest = models.latest();
    if (upTo != latest.finished() || models.current().round() != latest.number()) {
      ranking.after(() -> adapt(latest.number() + 1, upTo));
    }
    shrinking.request();
  }

  private void adapt(int round, long upTo) {
    long began = System.nanoTime();
    List<Sentence> finished = sentences.read(Sentences.TRAINING);
    List<Sentence> data = finished.stream().anyMatch(Rounds::teaches) ? finished : List.of();
    if (data.isEmpty() && !models.isTaught()) {
      db.set(WANTED, models.latest().finished());
      models.use(0);
      return;
    }
    Model adapted = models.adapt(data);
    db.change(() -> data.forEach(sentence -> noteLearnt(sentence, round)));
    long words = data.stream().mapToLong(Sentence::size).sum();
    double seconds = (System.nanoTime() - began) / 1e9;
    models.add(new Models.Round(round, upTo, data.size(), words, seconds), adapted, data);
  }

  private static boolean teaches(Sentence sentence) {
    return Answers.hasAny(sentence) || !Unchecked.stages(sentence).contains(StageKind.TOKENIZE);
  }

  private void noteLearnt(Sentence sentence, int round) {
    for (long hash : Fingerprint.of(sentence).hashes()) {
      db.update(
          "INSERT INTO learnt VALUES (?1, ?2, ?2) ON CONFLICT DO UPDATE SET last = ?2",
          hash,
          round);
    }
  }
}
