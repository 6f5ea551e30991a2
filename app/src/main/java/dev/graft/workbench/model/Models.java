package dev.graft.workbench.model;

import dev.graft.active.Task;
import dev.graft.encode.CachedEncoder;
import dev.graft.error.GraftException;
import dev.graft.error.UsageException;
import dev.graft.pipeline.Bundled;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.StageKind;
import dev.graft.workbench.draft.LabelScheme;
import dev.graft.workbench.draft.Reparser;
import dev.graft.workbench.run.WorkbenchOptions;
import dev.graft.workbench.store.Database;
import dev.graft.workbench.store.ProjectFolder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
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

  private final ProjectFolder folder;
  private final Database db;
  private final RoundFiles files;
  private final Task task;
  private volatile LabelScheme scheme;
  private volatile Model start;
  private volatile Loaded current;

  /** A new folder starts from the given model, or else the bundled one, and keeps a copy. */
  public Models(
      ProjectFolder folder, Database db, @Nullable Model given, WorkbenchOptions options) {
    this.folder = folder;
    this.db = db;
    files = new RoundFiles(folder);
    boolean fresh = rounds().isEmpty();
    Model first;
    if (fresh) {
      first = given == null ? Model.bundled() : given;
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
    task = wanted != null ? wanted : Task.named(db.setting("task", Task.of(start.stages()).name()));
    if (task.hasRoles()) {
      start.stage(StageKind.SRL);
    }
    start.open();
    scheme = LabelScheme.of(start);
    db.set("task", task.name());
    Path encoder = options.training().encoder();
    if (encoder != null) {
      db.set(ENCODER, encoder.toAbsolutePath());
    }
    if (fresh) {
      db.set(BUNDLED, given == null ? Bundled.EN : "");
      current = new Loaded(0, start);
      add(new Round(0, 0, 0, 0, 0), start);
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
    // Whenever the process is killed, no score stays that another model earned.
    db.update("DELETE FROM scores");
    db.change(
        () -> {
          db.update("DELETE FROM scores");
          db.set(BUNDLED, other);
          model.save(folder.model(0));
          start = model;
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
    return files.read(round);
  }

  public void shrinkEarlier() {
    files.shrinkBefore(latest().number);
  }

  public Model load(int round) {
    Loaded loaded = current;
    return round == 0 ? start : round == loaded.round ? loaded.model : read(round);
  }

  /** Stores a round, and puts its model to use. */
  public synchronized void add(Round round, Model model) {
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
