package dev.graft.workbench;

import dev.graft.error.GraftException;
import dev.graft.job.Adapting;
import dev.graft.learn.Progress;
import dev.graft.pipeline.Model;
import dev.graft.text.Sentence;
import java.util.List;

/**
 * Runs the rounds. Each adapts the starting model to all corrections so far, as {@code graft adapt}
 * would, so a mistake that is mended later leaves no trace.
 */
final class Trainer {
  /** The sequence number up to which a round has been asked for. It outlives a crash. */
  private static final String WANTED = "adapt up to";

  final Job job = new Job("adapting", this::train);
  private final Database db;
  private final Sentences sentences;
  private final Models models;
  private final Ranker ranker;
  private final Options options;

  Trainer(Database db, Sentences sentences, Models models, Ranker ranker, Options options) {
    this.db = db;
    this.sentences = sentences;
    this.models = models;
    this.ranker = ranker;
    this.options = options;
  }

  /** The finished sentences that no round has learnt from, or been asked to. */
  long pending() {
    return sentences.count(Sentences.FINISHED + " AND held_out = 0 AND finished > ?", wanted());
  }

  private long wanted() {
    return Long.parseLong(db.setting(WANTED, "0"));
  }

  /** Starts a round if a batch is full, or if one was cut short. */
  void startIfDue() {
    if (pending() >= options.batch() && hasData()) {
      start();
    } else if (!job.isBusy() && job.failure().isEmpty() && wanted() > models.latest().finished()) {
      job.request();
    }
  }

  private boolean hasData() {
    return sentences.first(Sentences.TRAINING).isPresent();
  }

  void start() {
    if (!hasData()) {
      throw new GraftException("there is nothing to learn from yet: finish a sentence first");
    }
    db.change(() -> db.set(WANTED, sentences.lastFinished()));
    job.request();
  }

  private void train() {
    long upTo = sentences.lastFinished();
    Models.Round latest = models.latest();
    if (upTo != latest.finished() || models.current().round() != latest.number()) {
      ranker.after(() -> adapt(latest.number() + 1, upTo));
    }
  }

  private void adapt(int round, long upTo) {
    long began = System.nanoTime();
    List<Sentence> data = sentences.read(Sentences.TRAINING);
    Progress stoppable =
        new Progress() {
          @Override
          public void step(String task, long done, long total) {
            job.stopIfClosed();
          }
        };
    Model adapted = new Adapting(models.start(), data, options.training().with(stoppable)).run();
    long words = data.stream().mapToLong(Sentence::size).sum();
    double seconds = (System.nanoTime() - began) / 1e9;
    models.add(new Models.Round(round, upTo, data.size(), words, seconds), adapted);
  }
}
