package dev.graft.workbench.facts;

import static dev.graft.workbench.draft.Refusals.require;

import dev.graft.extract.Columns;
import dev.graft.extract.Extractor;
import dev.graft.extract.Row;
import dev.graft.format.SentenceReader;
import dev.graft.format.WideningTable;
import dev.graft.format.table.TableFormat;
import dev.graft.format.table.TableWriter;
import dev.graft.text.Sentence;
import dev.graft.text.Surface;
import dev.graft.workbench.model.Models;
import dev.graft.workbench.store.Database;
import dev.graft.workbench.store.Json;
import dev.graft.workbench.store.Sentences;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The results: the pool's facts, filtered, a page at a time or as a file. */
public final class FactTable {
  private static final int PAGE = 50;
  private static final int MAX_TERMS = 20;
  private static final int VERBS = 300;
  private static final int SENTENCES_A_STEP = 256;
  private static final String PRESENT = "change <> 'gone'";

  /**
   * The sentence to open for a fact: that copy of its text which has been corrected, or its own.
   */
  private static final String CORRECTED =
      "coalesce((SELECT id FROM sentences WHERE "
          + Sentences.WORKED
          + " AND id = facts.sentence),"
          + (" (SELECT id FROM sentences WHERE " + Sentences.WORKED + " AND spelling =")
          + " (SELECT spelling FROM readings WHERE sentence = facts.sentence) ORDER BY revision DESC), sentence)";

  private static final Map<String, String> SELECTIONS =
      Map.of(
          "",
          PRESENT,
          "matter",
          PRESENT + " AND matters",
          "confirmed",
          "confirmed",
          "unsure",
          PRESENT + " AND doubt >= 0.5",
          "changed",
          "change <> '' AND generation = ?");

  /**
   * What is asked for; an empty value allows anything.
   *
   * @param words those that the fact or its document's name must have
   * @param modal "none" for facts without one
   * @param polarity "negated" or "affirmed"
   * @param only "matter", "confirmed", "unsure" or "changed"
   */
  public record Filter(String words, String verb, String modal, String polarity, String only) {}

  /** A fact, with what the last change of model made of it: "new", "changed", "gone" or nothing. */
  public record Listed(
      long sentence,
      String document,
      PlainFact fact,
      boolean confirmed,
      boolean unsure,
      String change,
      @Nullable PlainFact earlier) {}

  public record Listing(long total, int pageSize, List<Listed> facts) {}

  public record Tally(String name, long facts) {}

  /** The values to filter by, the commonest first, and the number of changed facts. */
  public record Facets(List<Tally> verbs, List<Tally> modals, long changed) {}

  private final Database db;
  private final Readings readings;
  private final FactIndex index;
  private final Models models;

  public FactTable(Database db, Readings readings, FactIndex index, Models models) {
    this.db = db;
    this.readings = readings;
    this.index = index;
    this.models = models;
  }

  private String condition(Filter filter, List<Object> values) {
    require(models.task().hasRoles(), "this project corrects only trees, so it has no facts");
    index.want();
    require(SELECTIONS.containsKey(filter.only), "there is no such selection of facts");
    StringBuilder condition = new StringBuilder(SELECTIONS.getOrDefault(filter.only, ""));
    if (filter.only.equals("changed")) {
      values.add(index.generation());
    }
    String[] terms = filter.words.strip().toLowerCase(Locale.ROOT).split("\\s+", -1);
    require(terms.length <= MAX_TERMS, "search for at most " + MAX_TERMS + " words");
    for (String term : filter.words.isBlank() ? new String[0] : terms) {
      condition.append(" AND instr(search, ?)");
      values.add(term);
    }
    if (!filter.verb.isEmpty()) {
      condition.append(" AND verb = ?");
      values.add(filter.verb);
    }
    if (!filter.modal.isEmpty()) {
      condition.append(" AND modal = ?");
      values.add(filter.modal.equals("none") ? "" : filter.modal);
    }
    if (!filter.polarity.isEmpty()) {
      condition.append(" AND negated = ?");
      values.add(filter.polarity.equals("negated"));
    }
    return condition.toString();
  }

  public Listing find(Filter filter, int offset) {
    List<Object> values = new ArrayList<>();
    String from = " FROM facts WHERE " + condition(filter, values);
    long total = db.number("SELECT count(*)" + from, values.toArray());
    long generation = index.generation();
    values.add(offset);
    List<Listed> facts =
        total <= offset
            ? List.of()
            : db.list(
                "SELECT "
                    + CORRECTED
                    + ", document, fact, confirmed, doubt >= 0.5, change, earlier, generation"
                    + (from + " ORDER BY source, position, word LIMIT " + PAGE + " OFFSET ?"),
                r -> {
                  String change = r.getLong(8) == generation ? r.getString(6) : "";
                  return new Listed(
                      r.getLong(1),
                      r.getString(2),
                      Json.read(r.getString(3), PlainFact.class),
                      r.getBoolean(4),
                      r.getBoolean(5),
                      change,
                      change.equals("changed") ? Json.read(r.getString(7), PlainFact.class) : null);
                },
                values.toArray());
    return new Listing(total, PAGE, facts);
  }

  public Facets facets() {
    List<Object> values = new ArrayList<>();
    String changed = condition(new Filter("", "", "", "", "changed"), values);
    return new Facets(
        tally("verb"),
        tally("modal"),
        db.number("SELECT count(*) FROM facts WHERE " + changed, values.toArray()));
  }

  private List<Tally> tally(String column) {
    return db.list(
        "SELECT %1$s, count(*) FROM facts WHERE %1$s <> '' AND %2$s GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT %3$d"
            .formatted(column, PRESENT, VERBS),
        r -> new Tally(r.getString(1), r.getLong(2)));
  }

  /** What writes the facts that pass a filter, as {@code graft extract} does. */
  public Consumer<Consumer<String>> file(Filter filter, TableFormat format) {
    List<Object> values = new ArrayList<>();
    String condition = condition(filter, values);
    require(
        index.isCurrent(),
        "the model is still reading the documents; the download is ready when it has finished");
    LongSet wanted =
        new LongOpenHashSet(
            db.list(
                "SELECT sentence, word FROM facts WHERE " + condition,
                r -> key(r.getLong(1), r.getInt(2)),
                values.toArray()));
    return out -> write(wanted, format, out);
  }

  private static long key(long sentence, int word) {
    return sentence * (SentenceReader.MAX_WORDS + 1) + word;
  }

  private void write(LongSet wanted, TableFormat format, Consumer<String> out) {
    FactReader reader = new FactReader(models.current().model(), 1);
    Columns columns = new Columns(reader.analysis.labeller().roleNames());
    if (format == TableFormat.JSONL) {
      TableWriter table = new TableWriter(format, List.of());
      read(
          wanted,
          reader,
          facts -> facts.forEach(fact -> out.accept(table.line(columns.object(fact)))));
      return;
    }
    try (WideningTable table = new WideningTable(format, columns.names())) {
      read(wanted, reader, facts -> facts.forEach(fact -> table.write(columns.cells(fact))));
      table.lines().forEach(out);
    }
  }

  private void read(LongSet wanted, FactReader reader, Consumer<List<Row>> sink) {
    Extractor extractor = reader.extractor(false);

    List<Long> ids =
        db.list("SELECT sentence FROM readings ORDER BY source, position", r -> r.getLong(1));
    for (int from = 0; from < ids.size(); from += SENTENCES_A_STEP) {
      String some = Json.write(ids.subList(from, Math.min(ids.size(), from + SENTENCES_A_STEP)));
      List<Row> rows = new ArrayList<>();
      for (Sentence each :
          readings.read(
              "sentences.id IN (SELECT value FROM json_each(?)) ORDER BY source, position", some)) {
        for (Row row : extractor.facts(each)) {
          if (wanted.contains(
              key(Sentences.id(each), FactReader.predicate(each, new Surface(each), row)))) {
            rows.add(row);
          }
        }
      }
      sink.accept(rows);
    }
  }
}
