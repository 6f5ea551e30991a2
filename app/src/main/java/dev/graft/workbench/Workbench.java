package dev.graft.workbench;

import dev.graft.active.Task;
import dev.graft.error.GraftException;
import dev.graft.format.Input;
import dev.graft.pipeline.Model;
import dev.graft.workbench.desk.Desk;
import dev.graft.workbench.desk.Imports;
import dev.graft.workbench.desk.Opinions;
import dev.graft.workbench.draft.Refusals;
import dev.graft.workbench.facts.FactIndex;
import dev.graft.workbench.facts.FactSheet;
import dev.graft.workbench.facts.FactTable;
import dev.graft.workbench.facts.Preferences;
import dev.graft.workbench.facts.Preferences.View;
import dev.graft.workbench.facts.Readings;
import dev.graft.workbench.learn.Comparisons;
import dev.graft.workbench.learn.PoolLessons;
import dev.graft.workbench.learn.Reports;
import dev.graft.workbench.learn.RoundScores;
import dev.graft.workbench.learn.Rounds;
import dev.graft.workbench.model.Models;
import dev.graft.workbench.run.Background;
import dev.graft.workbench.run.WorkbenchOptions;
import dev.graft.workbench.select.Pool;
import dev.graft.workbench.select.Ranking;
import dev.graft.workbench.store.Database;
import dev.graft.workbench.store.Journal;
import dev.graft.workbench.store.ProjectFolder;
import dev.graft.workbench.store.Search;
import dev.graft.workbench.store.Sentences;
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
   * @param model the starting model's name
   * @param last the sentence that was finished last, or 0
   * @param unlearnt the finished sentences that the round in use has not learnt from
   * @param pending the finished sentences towards the next round
   * @param percent how much of the pool has been ranked
   * @param offer the bundled model that the work could start from instead, or nothing
   * @param listing whether the table of facts is being brought up to date
   * @param listed how much of it is, in percent
   * @param teaching whether the starting model is learning from the pool's raw text
   */
  record Status(
      String model,
      int round,
      boolean roles,
      long pool,
      long finished,
      long open,
      long last,
      long unlearnt,
      long pending,
      int batch,
      boolean reading,
      boolean adapting,
      boolean ranking,
      int percent,
      String offer,
      List<String> failures,
      Preferences.Choices choices,
      boolean listing,
      int listed,
      boolean teaching) {}

  final Sentences sentences;
  final Models models;
  final Ranking ranking;
  final Rounds rounds;
  final Pool pool;
  final Desk desk;
  final Reports reports;
  final Search search;
  final Imports imports;
  final Preferences preferences;
  final FactIndex index;
  final FactTable table;
  final Comparisons comparisons;
  final Opinions opinions;
  private final RoundScores scores;
  private final PoolLessons lessons;
  private final ProjectFolder folder;
  private final Database db;
  private final WorkbenchOptions options;
  private @Nullable WorkbenchServer server;

  private Workbench(
      ProjectFolder folder, Database db, @Nullable Model model, WorkbenchOptions options) {
    this.folder = folder;
    this.db = db;
    this.options = options;
    int threads = options.training().threads();
    sentences = new Sentences(db);
    boolean fresh = db.number("SELECT count(*) FROM rounds") == 0;
    models = new Models(folder, db, model, options);
    preferences = new Preferences(db, fresh && models.task().hasRoles() ? View.FACTS : View.TREES);
    if (options.task() != null) {
      preferences.set(
          preferences.get().with(options.task() == Task.ROLES ? View.FACTS : View.TREES));
    }
    Readings readings = new Readings(db, sentences);
    index = new FactIndex(db, sentences, readings, models, preferences, threads);
    table = new FactTable(db, readings, index, models);
    opinions = new Opinions(db, models);
    comparisons = new Comparisons(db, sentences, models, preferences);
    ranking = new Ranking(db, sentences, models, index, preferences, options);
    rounds = new Rounds(db, sentences, models, ranking, options);
    lessons = new PoolLessons(db, sentences, models, rounds, options.training());
    pool = new Pool(folder, db, sentences, models, ranking, lessons.job::restart, threads);
    Journal journal = new Journal(db, sentences);
    desk =
        new Desk(
            db,
            sentences,
            journal,
            models,
            ranking,
            rounds,
            new FactSheet.Maker(db, sentences, readings),
            preferences,
            opinions);
    scores = new RoundScores(db, sentences, models, threads);
    reports = new Reports(db, models, scores);
    search = new Search(db, sentences);
    imports = new Imports(db, sentences, journal, models, opinions);
  }

  /**
   * Opens a folder, or makes it.
   *
   * @param model the one to start from; null for the folder's own, or else the best bundled one
   */
  public static Workbench open(Path root, @Nullable Model model, WorkbenchOptions options) {
    ProjectFolder folder = new ProjectFolder(root);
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

  /** Gives the page a name for the starting model. */
  public void nameModel(String name) {
    models.setName(name);
  }

  /** Adds a file to the pool, and tells whether it was new. One that was removed is not. */
  public boolean addText(Input input) {
    return pool.add(input, false, options.training().progress()::note);
  }

  /** Adds a file's sentences to those that the models are scored on, unless it has them. */
  public void addTest(Input input) {
    imports.add(input, true, false);
  }

  Imports.Imported importFile(Input input, boolean test, boolean replace) {
    Imports.Imported imported = imports.add(input, test, replace);
    ranking.job.restart();
    if (imported.replaced() > 0) {
      rounds.relearn();
    }
    rounds.startIfDue();
    return imported;
  }

  Imports.Undone undoImport(long id) {
    Imports.Undone undone = imports.undo(id);
    ranking.job.restart();
    rounds.relearn();
    return undone;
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
    ranking.job.request();
    rounds.startIfDue();
    rounds.shrinking.request();
    lessons.job.request();
    WorkbenchServer started =
        port == null
            ? WorkbenchServer.startNear(this, token, Integer.parseInt(db.setting("port", "0")))
            : WorkbenchServer.start(this, token, port);
    server = started;
    db.set("port", started.port());
    return "http://" + WorkbenchServer.HOST + ":" + started.port() + "/?token=" + token;
  }

  /** Starts from the other bundled model, which then proposes all that is not yet shown. */
  void startFrom(String model) {
    if (rounds.job.isBusy()) {
      throw new GraftException("the model is being adapted, so this folder keeps it");
    }
    ranking.after(
        () -> {
          models.startFrom(model);
          ranking.clear();
        });
    lessons.job.restart();
  }

  /** Takes the user's choices. Another view, or other interests, call for other sentences. */
  void choose(Preferences.Choices choices) {
    Refusals.require(
        choices.view() == View.TREES || models.task().hasRoles(),
        "this project corrects only trees, so it has no facts");
    Preferences.Choices old = preferences.get();
    preferences.set(choices);
    if (old.view() != choices.view() || !old.interests().equals(choices.interests())) {
      ranking.after(ranking::clear);
      desk.putBack();
    }
  }

  Desk.Receipt change(long id, Desk.Change change) {
    Desk.Receipt receipt = desk.change(id, change);
    index.refresh();
    return receipt;
  }

  /** The jobs, each before those that it starts. */
  private List<Background> jobs() {
    return List.of(
        pool.job,
        lessons.job,
        rounds.job,
        rounds.shrinking,
        index.job,
        ranking.job,
        scores.job,
        comparisons.job);
  }

  Status status() {
    // In this order, no moment between a job's end and its successor's start looks idle.
    boolean reading = pool.job.isBusy();
    boolean teaching = lessons.job.isBusy();
    boolean adapting = rounds.job.isBusy();
    // These two start each other.
    boolean selecting = ranking.job.isBusy();
    boolean listing = index.job.isBusy();
    selecting |= (listing && preferences.showsFacts()) || ranking.job.isBusy();
    return new Status(
        models.name(),
        models.current().round(),
        models.task().hasRoles(),
        pool.list().stream().mapToLong(Pool.Listed::sentences).sum(),
        sentences.count(Sentences.FINISHED),
        sentences.count("state = 'open' AND round IS NOT NULL"),
        sentences.finishedBefore(Long.MAX_VALUE),
        rounds.unlearnt(),
        rounds.pending(),
        options.batch(),
        reading,
        adapting,
        selecting,
        ranking.percent(),
        adapting ? "" : models.offer().map(Object::toString).orElse(""),
        jobs().stream().map(Background::failure).filter(failure -> !failure.isEmpty()).toList(),
        preferences.get(),
        listing,
        index.percent(),
        teaching);
  }

  @Override
  public void close() {
    if (server != null) {
      server.close();
    }
    jobs().forEach(Background::close);
    db.close();
    folder.close();
  }
}
