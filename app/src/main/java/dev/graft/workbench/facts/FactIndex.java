package dev.graft.workbench.facts;

import dev.graft.active.FactChoice;
import dev.graft.extract.Extractor;
import dev.graft.learn.Workers;
import dev.graft.search.TreePattern;
import dev.graft.text.DocumentInfo;
import dev.graft.text.Sentence;
import dev.graft.workbench.draft.Answers;
import dev.graft.workbench.model.Models;
import dev.graft.workbench.run.Background;
import dev.graft.workbench.store.Database;
import dev.graft.workbench.store.Json;
import dev.graft.workbench.store.Packed;
import dev.graft.workbench.store.Sentences;
import dev.graft.workbench.store.Sentences.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Keeps the table of the pool's facts up to date: first what has been edited, and then what was
 * read longest ago. So a large pool gets read through, however often a round interrupts.
 */
public final class FactIndex {
  private static final int PAGE = 64;
  private static final String GENERATION = "generation of facts";
  private static final String READER = "facts read by";
  private static final String MARKED = "facts marked for";

  private record Due(long id, long edits) {}

  private record Entry(
      PlainFact fact,
      String document,
      double doubt,
      double claim,
      boolean matters,
      boolean confirmed) {}

  private record Result(Row row, long edits, byte[] packed, boolean opens, List<Entry> entries) {}

  public final Background job = new Background("reading the facts", this::update);
  private final Database db;
  private final Sentences sentences;
  private final Readings readings;
  private final Models models;
  private final Preferences preferences;
  private final int threads;
  private volatile Runnable listener = () -> {};
  private volatile Runnable finished = () -> {};
  private volatile boolean wanted;
  private volatile boolean paused;
  private volatile int percent;

  public FactIndex(
      Database db,
      Sentences sentences,
      Readings readings,
      Models models,
      Preferences preferences,
      int threads) {
    this.db = db;
    this.sentences = sentences;
    this.readings = readings;
    this.models = models;
    this.preferences = preferences;
    this.threads = threads;
  }

  /** Sets what hears of each page that has been read, and of the end of a reading or a marking. */
  public void onProgress(Runnable page, Runnable end) {
    listener = page;
    finished = end;
  }

  /** Catches up, if anybody looks at the facts. */
  public void refresh() {
    if (models.task().hasRoles() && (wanted || preferences.showsFacts())) {
      job.request();
    }
  }

  /** From now on, keeps the table also beside the tree editor. */
  public void want() {
    if (!wanted) {
      wanted = true;
      refresh();
    }
  }

  /** While it is paused, it reads only what has been edited. */
  public void pause(boolean on) {
    paused = on;
  }

  /** How much of the pool the model in use has read. */
  public int percent() {
    return percent;
  }

  /** Whether the model in use has read all of the pool, as it now is. */
  boolean isCurrent() {
    return db.number("SELECT count(*) FROM readings WHERE due < ?", generationOf(models.current()))
            == 0
        && isMarked();
  }

  /** The number of the model in use among those that have read the pool. */
  long generation() {
    return Long.parseLong(db.setting(GENERATION, "0"));
  }

  private void update() {
    long all = 0;
    long left = 0;
    Models.Loaded last = null;
    boolean worked = false;
    while (true) {
      Workers.checkCancelled();
      Models.Loaded loaded = models.current();
      long generation = generationOf(loaded);
      Interests interests = preferences.get().interests();
      if (!Json.write(interests).equals(db.setting(MARKED, ""))) {
        mark(interests);
        finished.run();
      }
      if (!loaded.equals(last) || left <= 0) {
        all = db.number("SELECT count(*) FROM readings");
        left = db.number("SELECT count(*) FROM readings WHERE due >= 0 AND due < ?", generation);
        last = loaded;
      }
      percent = (int) (100 * (all - left) / Math.max(1, all));
      List<Due> edited = due(0);
      List<Due> due = edited.isEmpty() && !paused ? due(generation) : edited;
      if (due.isEmpty()) {
        if (worked) {
          finished.run();
        }
        return;
      }
      worked |= edited.isEmpty();
      read(due, new FactReader(loaded.model(), threads), generation, interests);
      if (edited.isEmpty()) {
        left -= due.size();
        listener.run();
      }
    }
  }

  private long generationOf(Models.Loaded loaded) {
    String name = models.name() + " " + loaded.round();
    return db.transaction(
        () -> {
          if (!name.equals(db.setting(READER, ""))) {
            db.set(READER, name);
            db.set(GENERATION, generation() + 1);
          }
          return generation();
        });
  }

  private List<Due> due(long generation) {
    return db.list(
        "SELECT sentence, edits FROM readings WHERE due < ? ORDER BY due, source, position LIMIT ?",
        r -> new Due(r.getLong(1), r.getLong(2)),
        generation,
        PAGE * 4 * threads);
  }

  private void read(List<Due> due, FactReader reader, long generation, Interests interests) {
    Map<Long, Long> edits = due.stream().collect(Collectors.toMap(Due::id, Due::edits));
    List<Row> rows =
        sentences.rows(
            "id IN (SELECT value FROM json_each(?)) ORDER BY source, position",
            Json.write(edits.keySet()));
    Set<Long> worked =
        Set.copyOf(
            db.list("SELECT spelling FROM sentences WHERE " + Sentences.WORKED, r -> r.getLong(1)));
    List<Sentence> given = new ArrayList<>(Packed.read(rows.stream().map(Row::packed).toList()));
    Map<Long, Sentence> names = new HashMap<>();
    for (int i = 0; i < rows.size(); i++) {
      Row row = rows.get(i);
      Sentence own = row.hasWork() ? given.get(i) : Readings.bare(given.get(i));
      if (!row.hasWork() && worked.contains(row.fingerprint().spelling())) {
        Sentence bare = own;
        own =
            readings.corrected(row).map(copy -> Readings.withAnnotationOf(copy, bare)).orElse(bare);
      }
      String file =
          names
              .computeIfAbsent(row.source(), first -> readings.placed(given.get(0), row))
              .origin()
              .file();
      given.set(i, own.toBuilder().origin(file, row.id()).build());
    }
    List<Sentence> annotated = new ArrayList<>();
    reader.annotate(given, annotated::addAll);
    Function<Sentence, Predicate<PlainFact>> matters = interests.test();
    List<Result> results = new ArrayList<>();
    Extractor extractor = reader.extractor(false);
    for (int i = 0; i < rows.size(); i++) {
      Row row = rows.get(i);
      if (i == 0
          || rows.get(i - 1).source() != row.source()
          || row.position() - rows.get(i - 1).position() > 1) {
        store(results, generation);
        extractor = Readings.primed(reader.extractor(false), readings.before(row));
      }
      Sentence sentence = annotated.get(i);
      Predicate<PlainFact> test = matters.apply(sentence);
      List<Entry> entries = new ArrayList<>();
      for (dev.graft.extract.Row found : extractor.facts(sentence)) {
        PlainFact fact = reader.plain(sentence, found);
        boolean confirmed = Answers.settles(given.get(i), fact.word());
        double doubt = confirmed ? 0 : FactChoice.doubt(sentence, fact.word(), found.confidence());
        entries.add(
            new Entry(
                fact,
                found.document().id(),
                doubt,
                FactChoice.claim(sentence, fact.word(), doubt),
                test.test(fact),
                confirmed));
      }
      boolean opens = DocumentInfo.startsAt(sentence);
      results.add(
          new Result(row, edits.getOrDefault(row.id(), 0L), Packed.of(sentence), opens, entries));
      if (results.size() == PAGE) {
        store(results, generation);
      }
    }
    store(results, generation);
  }

  /** Small transactions, so that an edit never waits long. */
  private void store(List<Result> results, long generation) {
    db.change(() -> results.forEach(result -> store(result, generation)));
    results.clear();
  }

  private void store(Result result, long generation) {
    long id = result.row.id();
    String current = "UPDATE readings SET due = ?, opens = ? WHERE sentence = ? AND edits = ?";
    if (db.update(current, generation, result.opens, id, result.edits) == 0) {
      return;
    }
    long before = db.number("SELECT generation FROM analyses WHERE sentence = ?", id);
    // After an edit, what the last round changed is still what it changed.
    String earlier =
        before == generation
            ? "SELECT word, iif(change = '', fact, earlier) FROM facts WHERE sentence = ? AND change <> 'new'"
            : "SELECT word, fact FROM facts WHERE sentence = ? AND change <> 'gone'";
    Map<Integer, String> old = new HashMap<>();
    db.list(earlier, r -> Map.entry(r.getInt(1), r.getString(2)), id)
        .forEach(own -> old.put(own.getKey(), own.getValue()));
    boolean compares = before > 0 && result.edits == 0;
    db.update("REPLACE INTO analyses VALUES (?, ?, ?)", id, generation, result.packed);
    String document =
        result.entries.isEmpty() && !old.isEmpty()
            ? db.list("SELECT document FROM facts WHERE sentence = ?", r -> r.getString(1), id)
                .get(0)
            : "";
    db.update("DELETE FROM facts WHERE sentence = ?", id);
    for (Entry entry : result.entries) {
      String json = Json.write(entry.fact);
      String was = old.remove(entry.fact.word());
      String change = !compares || json.equals(was) ? "" : was == null ? "new" : "changed";
      insert(
          result.row, generation, entry, json, change, change.isEmpty() || was == null ? "" : was);
      document = entry.document;
    }
    for (String was : compares ? old.values() : List.<String>of()) {
      insert(
          result.row,
          generation,
          new Entry(Json.read(was, PlainFact.class), document, 0, 0, false, false),
          was,
          "gone",
          was);
    }
  }

  private void insert(
      Row row, long generation, Entry entry, String json, String change, String earlier) {
    PlainFact fact = entry.fact;
    StringBuilder search = new StringBuilder(entry.document).append('\n').append(fact.predicate());
    search.append('\n').append(fact.verb());
    fact.parts().forEach(part -> search.append('\n').append(part.text()));
    db.update(
        "REPLACE INTO facts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        row.id(),
        fact.word(),
        row.source(),
        row.position(),
        generation,
        fact.verb(),
        fact.lemma(),
        fact.modal(),
        fact.negated(),
        entry.doubt,
        entry.matters,
        entry.confirmed,
        change,
        entry.document,
        search.toString().toLowerCase(Locale.ROOT),
        json,
        earlier,
        entry.claim);
  }

  /** Marks anew which facts matter, a range of sentences at a time. */
  private void mark(Interests interests) {
    db.set(MARKED, "");
    TreePattern pattern =
        interests.pattern().isEmpty() ? null : TreePattern.parse(interests.pattern());
    long last = db.number("SELECT max(sentence) FROM analyses");
    int step = 16 * PAGE;
    for (long first = 0; first <= last; first += step) {
      Workers.checkCancelled();
      List<List<Long>> found = new ArrayList<>();
      if (pattern != null) {
        for (Sentence each :
            readings.read("sentences.id >= ? AND sentences.id < ?", first, first + step)) {
          Interests.predicates(pattern, each)
              .forEach(word -> found.add(List.of(Sentences.id(each), (long) word)));
        }
      }
      db.update(
          "UPDATE facts SET matters = NOT matters WHERE sentence >= ?1 AND sentence < ?2 AND matters <> (?3"
              + " OR verb IN (SELECT value FROM json_each(?4)) OR lemma IN (SELECT value FROM json_each(?4))"
              + " OR json_array(sentence, word) IN (SELECT value FROM json_each(?5)))",
          first,
          first + step,
          interests.equals(Interests.ALL),
          Json.write(interests.verbs()),
          Json.write(found));
    }
    db.set(MARKED, Json.write(interests));
  }

  /** Whether the marks on the facts that matter follow the user's present choice. */
  public boolean isMarked() {
    return Json.write(preferences.get().interests()).equals(db.setting(MARKED, ""));
  }
}
