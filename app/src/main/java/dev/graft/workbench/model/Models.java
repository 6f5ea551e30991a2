package dev.graft.workbench.model;

import dev.graft.active.Task;
import dev.graft.encode.CachedEncoder;
import dev.graft.encode.Encoders;
import dev.graft.error.GraftException;
import dev.graft.error.UsageException;
import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.job.Adapting;
import dev.graft.pipeline.Bundled;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Training;
import dev.graft.text.Sentence;
import dev.graft.workbench.draft.LabelScheme;
import dev.graft.workbench.draft.Reparser;
import dev.graft.workbench.run.WorkbenchOptions;
import dev.graft.workbench.store.Database;
import dev.graft.workbench.store.ProjectFolder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** The model of every round, and which one is in use. */
public final class Models {
  /**
   * A round of adaptation. Round 0 stands for the starting model.
   *
   * @param finished the last number in the sequence of finished sentences that it learnt from
   * @param seconds how long it took to adapt
   */
  public record Round(int number, long finished, int sentences, long words, double seconds) {}

  /** A round's model, in memory. */
  public record Loaded(int round, Model model) {}

  /** The setting that names the starting model, if it is a bundled one that nobody asked for. */
  private static final String BUNDLED = "bundled model";

  /** The setting that keeps the name that {@code -m} gave. */
  private static final String NAME = "model name";

  /** The setting that keeps {@code --encoder}. */
  private static final String ENCODER = "encoder";

  /** The bytes that earlier rounds may take. One of {@code en-large} takes about five million. */
  public static final long EARLIER_BYTES = 45_000_000;

  private final ProjectFolder folder;
  private final Training training;

  private final Database db;
  private final RoundFiles files;
  private final Task task;
  private volatile LabelScheme scheme;
  private volatile Model start;
  private volatile Loaded current;

  /** What the rounds adapt: the starting model, or that after it has learnt from the pool. */
  private volatile Model base;

  /** A new folder starts from the given model, or else the best bundled one, and keeps a copy. */
  public Models(
      ProjectFolder folder, Database db, @Nullable Model given, WorkbenchOptions options) {
    this.folder = folder;
    this.db = db;
    files = new RoundFiles(folder);
    training = options.training();
    boolean fresh = rounds().isEmpty();
    Model first;
    if (fresh) {
      Optional<Model> large = given == null ? Bundled.large() : Optional.empty();
      first = given != null ? given : large.orElseGet(Model::bundled);
      db.set(BUNDLED, given != null ? "" : large.isPresent() ? Bundled.EN_LARGE : Bundled.EN);
      if (given == null) {
        options
            .training()
            .progress()
            .note(
                large.isPresent()
                    ? "starting from en-large, the more accurate model; -m en is faster"
                    : "starting from en, as en-large cannot run here; -m en-large says why");
      }
    } else {
      first = Model.load(folder.model(0));
      if (given != null && !given.hash().equals(first.hash())) {
        throw new UsageException(
            "this folder started from another model; leave out -m, or take a new folder");
      }
    }
    start = cached(first.withEncoder(encoder(options.training().encoder())));
    if (!start.stages().contains(StageKind.PARSE)) {
      throw new GraftException("the workbench needs a model with a parse stage");
    }
    Task wanted = options.task();
    task =
        wanted == Task.ROLES
            ? Task.BOTH
            : wanted != null
                ? wanted
                : Task.named(db.setting("task", Task.of(start.stages()).name()));
    if (task.hasRoles()) {
      start.stage(StageKind.SRL);
    }
    start.open();
    scheme = LabelScheme.of(start);
    base = Files.exists(folder.taught()) ? Model.load(folder.taught()) : start;
    db.set("task", task.name());
    Path encoder = options.training().encoder();
    // A model finds an encoder from Hugging Face by itself.
    if (encoder != null && Encoders.hubName(encoder).isEmpty()) {
      db.set(ENCODER, encoder.toAbsolutePath());
    }
    if (fresh) {

      current = new Loaded(0, start);
      add(new Round(0, 0, 0, 0, 0), start, List.of());
    } else {
      int round = Integer.parseInt(db.setting("round", "0"));
      current = new Loaded(round, round == 0 ? start : read(round));
    }
  }

  /** The encoder's folder that was given now, or else in an earlier run. */
  private @Nullable Path encoder(@Nullable Path given) {
    String kept = rounds().isEmpty() ? "" : db.setting(ENCODER, "");
    return given != null || kept.isEmpty() ? given : Path.of(kept);
  }

  private Model cached(Model model) {
    return model.mapEncoder(
        own -> own.wrapped(plain -> new CachedEncoder(plain, folder.vectors())));
  }

  /** A later round's model, which shares the starting one's encoder and cache. */
  private Model read(int round) {
    try {
      return Model.read("the model of round " + round, new ByteArrayInputStream(file(round)))
          .mapEncoder(own -> Objects.requireNonNullElse(start.encoder(), own));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** What the page calls the starting model. */
  public String name() {
    String bundled = db.setting(BUNDLED, "");
    return bundled.isEmpty() ? db.setting(NAME, "round-0.graft") : bundled;
  }

  public void setName(String name) {
    db.set(NAME, name);
  }

  /** The other bundled model, while the work can still start from that one instead. */
  public Optional<Bundled> offer() {
    return Bundled.named(db.setting(BUNDLED, ""))
        .map(own -> own == Bundled.EN ? Bundled.EN_LARGE : Bundled.EN)
        .filter(other -> latest().number == 0 && other.isPresent());
  }

  /** Starts from the offered model, unless it already does. All annotation stays. */
  public synchronized void startFrom(String name) {
    if (name.equals(name())) {
      return;
    }
    Bundled other =
        offer()
            .filter(model -> model.toString().equals(name))
            .orElseThrow(() -> new GraftException("this folder keeps its starting model"));
    Model model = cached(other.load());
    model.open();
    FileUtils.deleteQuietly(folder.taught().toFile());
    // Whenever the process is killed, no score stays that another model earned.
    db.update("DELETE FROM scores");
    db.change(
        () -> {
          db.update("DELETE FROM scores");
          db.set(BUNDLED, other);
          model.save(folder.model(0));
          start = model;
          base = model;
          scheme = LabelScheme.of(model);
          current = new Loaded(0, model);
        });
  }

  public Task task() {
    return task;
  }

  /** The starting model's, which says what makes a tree valid. */
  public LabelScheme scheme() {
    return scheme;
  }

  public Model start() {
    return start;
  }

  public Loaded current() {
    return current;
  }

  /**
   * Parses for the annotator. People tend to accept what they are shown, so held-out sentences get
   * the starting model: then that habit cannot inflate the gain.
   */
  public Reparser reparser(boolean heldOut) {
    return new Reparser(heldOut ? start : current.model, task.hasRoles());
  }

  public List<Round> rounds() {
    return db.list(
        "SELECT * FROM rounds ORDER BY number",
        r -> new Round(r.getInt(1), r.getLong(2), r.getInt(3), r.getLong(4), r.getDouble(5)));
  }

  public Round latest() {
    List<Round> rounds = rounds();
    return rounds.get(rounds.size() - 1);
  }

  /** The bytes of a round's model file. */
  public byte[] file(int round) {
    if (round < 0 || round > latest().number) {
      throw new GraftException("there is no round " + round);
    }
    if (!files.has(round)) {
      adapt(Corpus.read(folder.lessons(round))).save(folder.model(round));
    }
    return files.read(round);
  }

  /** Whether a round's model is at hand. Any other is made again when it is asked for. */
  public boolean isKept(int round) {
    return files.has(round);
  }

  /** A round's model. With nothing to learn from, that is what the rounds start from. */
  public Model adapt(List<Sentence> data) {
    return data.isEmpty() ? base : new Adapting(base, data, training).run();
  }

  public boolean isTaught() {
    return !base.equals(start);
  }

  /** Lets later rounds start from what a starting model has become, if it is still that. */
  public synchronized boolean setBase(Model from, Model taught) {
    if (from.equals(start)) {
      taught.save(folder.taught());
      base = taught;
    }
    return from.equals(start);
  }

  public void shrinkEarlier(long budget) {
    files.shrinkBefore(latest().number);
    files.thin(latest().number, current.round, budget);
  }

  public Model load(int round) {
    Loaded loaded = current;
    return round == 0 ? start : round == loaded.round ? loaded.model : read(round);
  }

  /** Stores a round, and puts its model to use. */
  public synchronized void add(Round round, Model model, List<Sentence> data) {
    if (round.number > 0) {
      Corpus.write(data, Format.JSONL, folder.lessons(round.number));
    }
    model.save(folder.model(round.number));
    db.change(
        () -> {
          db.update(
              "INSERT INTO rounds VALUES (?, ?, ?, ?, ?)",
              round.number,
              round.finished,
              round.sentences,
              round.words,
              round.seconds);
          db.set("round", round.number);
        });
    current = new Loaded(round.number, model);
  }

  /** Goes back, or forward, to a round's model. No round is deleted. */
  public synchronized void use(int round) {
    Loaded loaded = new Loaded(round, load(round));
    db.set("round", round);
    current = loaded;
  }
}
