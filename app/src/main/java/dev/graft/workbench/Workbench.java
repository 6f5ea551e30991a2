package dev.graft.workbench;

import dev.graft.error.GraftException;
import dev.graft.format.Input;
import dev.graft.pipeline.Model;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The loop of selection, correction and adaptation over one folder, served to a browser. */
public final class Workbench implements AutoCloseable {
  private static final int TOKEN_BYTES = 24;

  /**
   * What the page's header shows.
   *
   * @param pending the finished sentences towards the next round
   * @param percent how much of the pool has been ranked
   * @param offer the bundled model that the work could start from instead, or nothing
   */
  record Status(
      int round,
      boolean roles,
      long pool,
      long finished,
      long open,
      long pending,
      int batch,
      boolean reading,
      boolean adapting,
      boolean ranking,
      int percent,
      String offer,
      List<String> failures) {}

  final Sentences sentences;
  final Models models;
  final Ranker ranker;
  final Trainer trainer;
  final Pool pool;
  final Desk desk;
  final Reports reports;
  final Search search;
  final Exchange exchange;
  private final Queue queue;
  private final Scores scores;
  private final Folder folder;
  private final Database db;
  private final Options options;
  private @Nullable Server server;

  private Workbench(Folder folder, Database db, @Nullable Model model, Options options) {
    this.folder = folder;
    this.db = db;
    this.options = options;
    int threads = options.training().threads();
    sentences = new Sentences(db);
    models = new Models(folder, db, model, options);
    queue = new Queue(db, sentences, threads);
    HeldOut heldOut = new HeldOut(db, sentences, models, queue, options);
    ranker = new Ranker(db, sentences, models, queue, heldOut, options);
    trainer = new Trainer(db, sentences, models, ranker, options);
    pool = new Pool(folder, db, sentences, models, ranker, threads);
    desk = new Desk(db, sentences, models, queue, heldOut, ranker, trainer);
    scores = new Scores(db, sentences, models, threads);
    reports = new Reports(db, models, scores);
    search = new Search(db, sentences);
    exchange = new Exchange(db, sentences);
  }

  /**
   * Opens a folder, or makes it.
   *
   * @param model the one to start from; null for the folder's own, or else the bundled one
   */
  public static Workbench open(Path root, @Nullable Model model, Options options) {
    Folder folder = new Folder(root);
    Database db = null;
    try {
      db = new Database(folder.database());
      return new Workbench(folder, db, model, options);
    } catch (RuntimeException e) {
      if (db != null) {
        db.close();
      }
      folder.close();
      throw e;
    }
  }

  /** Adds a file to the pool, and tells whether it was new. */
  public boolean addText(Input input) {
    return pool.add(input);
  }

  /** Adds a file's sentences to those that the models are scored on, unless it has them. */
  public void addTest(Input input) {
    exchange.importFile(input, true, false);
  }

  /**
   * Takes up any work that was cut short, starts serving, and returns the page's address. The token
   * and the port stay the same from run to run, so that a page that is still open reconnects.
   *
   * @param port 0 for any free one; null for the last run's if that is free
   */
  public String serve(@Nullable Integer port) {
    byte[] random = new byte[TOKEN_BYTES];
    new SecureRandom().nextBytes(random);
    String token = db.setting("token", HexFormat.of().formatHex(random));
    db.set("token", token);
    pool.job.request();
    ranker.job.request();
    trainer.startIfDue();
    Server started =
        port == null
            ? Server.startNear(this, token, Integer.parseInt(db.setting("port", "0")))
            : Server.start(this, token, port);
    server = started;
    db.set("port", started.port());
    return "http://" + Server.HOST + ":" + started.port() + "/?token=" + token;
  }

  /** Starts from the other bundled model, which then proposes all that is not yet shown. */
  void takeOffer() {
    if (trainer.job.isBusy()) {
      throw new GraftException("the model is being adapted, so this folder keeps it");
    }
    ranker.after(
        () -> {
          models.takeOffer();
          queue.release(Queue.SELECTED);
          queue.release(Queue.RESERVE);
        });
  }

  /** The jobs, each before those that it starts. */
  private List<Job> jobs() {
    return List.of(pool.job, trainer.job, ranker.job, scores.job);
  }

  Status status() {
    // In this order, no moment between a job's end and its successor's start looks idle.
    boolean reading = pool.job.isBusy();
    boolean adapting = trainer.job.isBusy();
    boolean ranking = ranker.job.isBusy();
    return new Status(
        models.current().round(),
        models.task().hasRoles(),
        pool.size(),
        sentences.count(Sentences.FINISHED),
        sentences.count("state = 'open' AND round IS NOT NULL"),
        trainer.pending(),
        options.batch(),
        reading,
        adapting,
        ranking,
        ranker.percent(),
        adapting ? "" : models.offer().map(Object::toString).orElse(""),
        jobs().stream().map(Job::failure).filter(failure -> !failure.isEmpty()).toList());
  }

  @Override
  public void close() {
    if (server != null) {
      server.close();
    }
    jobs().forEach(Job::close);
    db.close();
    folder.close();
  }
}
