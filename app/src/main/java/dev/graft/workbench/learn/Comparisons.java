package dev.graft.workbench.learn;

import static dev.graft.workbench.draft.Refusals.require;

import dev.graft.eval.Bootstrap;
import dev.graft.learn.Workers;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Pipeline;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Request;
import dev.graft.text.Sentence;
import dev.graft.workbench.facts.FactReader;
import dev.graft.workbench.facts.PlainFact;
import dev.graft.workbench.facts.Preferences;
import dev.graft.workbench.facts.Preferences.Choices;
import dev.graft.workbench.learn.Reports.Estimate;
import dev.graft.workbench.model.Models;
import dev.graft.workbench.run.Background;
import dev.graft.workbench.store.Database;
import dev.graft.workbench.store.Fingerprint;
import dev.graft.workbench.store.Json;
import dev.graft.workbench.store.Sentences;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Measures the gain in a way that favours neither model. Both read a random sample of the pool, and
 * where they differ, the user chooses the better reading without knowing whose it is.
 */
public final class Comparisons {
  private static final int STEP = 16;

  /** So many are kept ready. The more there are, the better the share of differences is known. */
  private static final int READY = 20;

  private static final double Z = 1.96;

  /** Two readings of one word, of which one may be that it states no fact. */
  public record Pair(List<String> words, @Nullable PlainFact first, @Nullable PlainFact second) {}

  public record Choice(long id, Pair pair) {}

  public enum Verdict {
    FIRST,
    SECOND,
    NEITHER
  }

  /**
   * How the comparison of the model in use with the starting one stands.
   *
   * @param gain in right facts, or arcs, per hundred; null until there are enough choices
   * @param next null if there is none, or none yet
   * @param last the choice that was made last, or 0
   */
  public record Standing(
      int round,
      long compared,
      long differing,
      long judged,
      long better,
      long worse,
      @Nullable Estimate gain,
      @Nullable Choice next,
      long last,
      boolean sampling) {}

  public final Background job = new Background("comparing the models", this::sample);
  private final Database db;
  private final Sentences sentences;
  private final Models models;
  private final Preferences preferences;
  private final Random coin = new SecureRandom();

  public Comparisons(Database db, Sentences sentences, Models models, Preferences preferences) {
    this.db = db;
    this.sentences = sentences;
    this.models = models;
    this.preferences = preferences;
  }

  private long sampleOf(int round, Choices choices) {
    List<Long> pool =
        db.list(
            "SELECT id FROM sources WHERE use = 'pool' AND complete AND NOT removed",
            r -> r.getLong(1));
    String name = Json.write(List.of(round, choices.view(), choices.interests(), pool));
    db.update("INSERT OR IGNORE INTO samples (name, reached) VALUES (?, ?)", name, Long.MIN_VALUE);
    return db.number("SELECT id FROM samples WHERE name = ?", name);
  }

  private long count(long sample, String condition) {
    return db.number("SELECT count(*) FROM comparisons WHERE sample = ? AND " + condition, sample);
  }

  public Standing standing() {
    int round = models.current().round();
    if (round == 0) {
      return new Standing(0, 0, 0, 0, 0, 0, null, null, 0, false);
    }
    long sample = sampleOf(round, preferences.get());
    boolean sampling = count(sample, "outcome IS NULL") < READY / 2 && !texts(sample).isEmpty();
    if (sampling && job.failure().isEmpty()) {
      job.request();
    }
    return db.transaction(() -> standing(round, sample, sampling));
  }

  private Standing standing(int round, long sample, boolean sampling) {
    long open =
        db.number(
            "SELECT coalesce(min(id), 1e18) FROM comparisons WHERE sample = ? AND outcome IS NULL",
            sample);
    // Choices taken over from an earlier round count only in their turn, or they would be no fair
    // sample.
    String made = "id < " + open;
    long judged = count(sample, made);
    long better = count(sample, made + " AND outcome > 0");
    long worse = count(sample, made + " AND outcome < 0");
    long compared = db.number("SELECT compared FROM samples WHERE id = ?", sample);
    long differing = count(sample, "true");
    List<Choice> next =
        db.list(
            "SELECT pair, swapped FROM comparisons WHERE id = ?",
            r -> {
              Pair pair = Json.read(r.getString(1), Pair.class);
              return new Choice(
                  open,
                  r.getBoolean(2)
                      ? new Pair(pair.words, /* first= */ pair.second, /* second= */ pair.first)
                      : pair);
            },
            open);
    boolean enough = judged >= Bootstrap.MIN_UNITS;
    boolean shown = enough || (next.isEmpty() && !sampling);
    return new Standing(
        round,
        compared,
        differing,
        judged,
        shown ? better : 0,
        shown ? worse : 0,
        enough ? gain(compared, differing, judged, better, worse) : null,
        next.isEmpty() ? null : next.get(0),
        db.number("SELECT max(id) FROM comparisons WHERE sample = ? AND " + made, sample),
        sampling);
  }

  /**
   * The share of differences times the lead among them, with a 95% interval for both. The lead's
   * has half a choice added to each side (Agresti and Min 2005), so that ten of ten are not
   * certain.
   */
  static Estimate gain(long compared, long differing, long judged, long better, long worse) {
    double share = (double) differing / compared;
    double n = judged + 2.0;
    double lead = (better - worse) / n;
    double variance = ((better + worse + 1) / n - lead * lead) / n;
    double error =
        Math.sqrt(share * share * variance + lead * lead * share * (1 - share) / compared);
    return new Estimate(
        100 * share * (better - worse) / judged,
        100 * (share * lead - Z * error),
        100 * (share * lead + Z * error));
  }

  /** Records a choice, or with null takes it back. */
  public void judge(long id, @Nullable Verdict verdict) {
    Integer first =
        verdict == null ? null : verdict == Verdict.NEITHER ? 0 : verdict == Verdict.FIRST ? 1 : -1;
    require(
        db.update(
                "UPDATE comparisons SET outcome = iif(swapped, 1, -1) * ? WHERE id = ?", first, id)
            > 0,
        "there is no such comparison");
  }

  /** The next few of the pool's different texts. Their hashes put them in a random order. */
  private List<List<Long>> texts(long sample) {
    return db.list(
        "SELECT min(sentence), spelling FROM readings WHERE spelling > (SELECT reached FROM samples WHERE id = ?)"
            + " GROUP BY spelling ORDER BY spelling LIMIT ?",
        r -> List.of(r.getLong(1), r.getLong(2)),
        sample,
        STEP);
  }

  private void sample() {
    Models.Loaded loaded = models.current();
    Choices choices = preferences.get();
    long sample = sampleOf(loaded.round(), choices);
    String unseen =
        "id IN (SELECT value FROM json_each(?)) AND NOT "
            + Fingerprint.among(Fingerprint.query(Sentences.SEEN));
    for (List<List<Long>> texts = texts(sample);
        !texts.isEmpty()
            && count(sample, "outcome IS NULL") < READY
            && loaded.equals(models.current())
            && choices.equals(preferences.get());
        texts = texts(sample)) {
      Workers.checkCancelled();
      List<Sentence> given =
          sentences
              .read(unseen, Json.write(texts.stream().map(text -> text.get(0)).toList()))
              .stream()
              .filter(each -> !loaded.model().memory().has(each))
              .toList();
      List<Pair> pairs = pairs(models.start().encode(given, 1), loaded.model(), choices);
      long reached = texts.get(texts.size() - 1).get(1);
      db.change(
          () -> {
            pairs.stream()
                .filter(pair -> !Objects.equals(pair.first, pair.second))
                .forEach(pair -> add(sample, Json.write(pair)));
            db.update(
                "UPDATE samples SET reached = ?, compared = compared + ? WHERE id = ?",
                reached,
                pairs.size(),
                sample);
          });
    }
  }

  private void add(long sample, String pair) {
    db.update(
        "INSERT INTO comparisons (sample, pair, swapped, outcome) VALUES (?1, ?2, ?3,"
            + " (SELECT outcome FROM comparisons WHERE pair = ?2 AND outcome IS NOT NULL ORDER BY id DESC))",
        sample,
        pair,
        coin.nextBoolean());
  }

  /** What one model makes of a sentence, by word, and the words at which that matters. */
  private record Version(Map<Integer, PlainFact> facts, Set<Integer> wanted) {}

  private List<Pair> pairs(List<Sentence> given, Model adapted, Choices choices) {
    List<Version> before = versions(given, models.start(), choices);
    List<Version> after = versions(given, adapted, choices);
    List<Pair> pairs = new ArrayList<>();
    for (int i = 0; i < given.size(); i++) {
      Set<Integer> words = new TreeSet<>(before.get(i).wanted);
      words.addAll(after.get(i).wanted);
      for (int word : words) {
        pairs.add(
            new Pair(
                PlainFact.words(given.get(i)),
                before.get(i).facts.get(word),
                after.get(i).facts.get(word)));
      }
    }
    return pairs;
  }

  private static List<Version> versions(List<Sentence> given, Model model, Choices choices) {
    if (choices.view() == Preferences.View.TREES) {
      Set<StageKind> stages = EnumSet.of(StageKind.TAG, StageKind.PARSE);
      stages.retainAll(model.stages());
      return new Pipeline(model, stages, Request.DEFAULT, 1)
          .annotateBatch(given).stream()
              .map(
                  tree ->
                      version(
                          IntStream.rangeClosed(1, tree.size())
                              .mapToObj(id -> PlainFact.arc(tree, id))
                              .toList(),
                          arc -> true))
              .toList();
    }
    FactReader reader = new FactReader(model, 1);
    Function<Sentence, Predicate<PlainFact>> matters = choices.interests().test();
    return reader.annotate(given).stream()
        .map(each -> version(reader.facts(each, false), matters.apply(each)))
        .toList();
  }

  private static Version version(List<PlainFact> facts, Predicate<PlainFact> matters) {
    Version version = new Version(new TreeMap<>(), new TreeSet<>());
    facts.forEach(fact -> version.facts.put(fact.word(), fact));
    facts.stream().filter(matters).forEach(fact -> version.wanted.add(fact.word()));
    return version;
  }
}
