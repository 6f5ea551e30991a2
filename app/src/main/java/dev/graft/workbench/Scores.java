package dev.graft.workbench;

import dev.graft.eval.AttachmentScores;
import dev.graft.eval.Bootstrap;
import dev.graft.eval.Counts;
import dev.graft.eval.Scorer;
import dev.graft.eval.SemanticScores;
import dev.graft.experiment.LearningCurve;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Pipeline;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Request;
import dev.graft.text.Sentence;
import dev.graft.workbench.Sentences.Row;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/**
 * Scores every round's model on all the held-out sentences, so that the points of a curve compare.
 * Counts are stored by sentence, and only the missing ones are worked out.
 */
final class Scores {
  private static final int SAMPLES = 1000;
  private static final String UNSCORED =
      Sentences.TEST
          + " AND NOT EXISTS (SELECT 1 FROM scores WHERE scores.round = ?"
          + " AND scores.sentence = id AND scores.revision = sentences.revision)";

  /** A value with its 95% bootstrap interval. */
  record Estimate(double value, double low, double high) {}

  /** A round's score, and its paired difference from the starting model's. */
  record Point(int round, Estimate score, Estimate gain) {}

  /** A measure by round. It has no points until there are enough sentences for an interval. */
  record Curve(String measure, int sentences, List<Point> points, String advice) {}

  /** The annotator's work on the sentences that one round's model proposed. */
  record Effort(int round, int sentences, long words, long corrections, long millis) {}

  record Report(
      List<Models.Round> rounds, List<Effort> effort, List<Curve> curves, boolean scoring) {}

  final Job job = new Job("scoring", this::score);
  private final Database db;
  private final Sentences sentences;
  private final Models models;
  private final int threads;

  Scores(Database db, Sentences sentences, Models models, int threads) {
    this.db = db;
    this.sentences = sentences;
    this.models = models;
    this.threads = threads;
  }

  /** The progress so far. Scores are worked out only when somebody looks at them. */
  Report report() {
    List<Models.Round> rounds = models.rounds();
    boolean stale = rounds.stream().anyMatch(r -> sentences.count(UNSCORED, r.number()) > 0);
    if (stale && !job.isBusy()) {
      job.request();
    }
    List<Curve> curves = new ArrayList<>();
    curves.add(curve("LAS", "arcs_right, arcs, arcs", "arcs > 0", rounds));
    if (models.task().hasRoles()) {
      curves.add(
          curve("Labelled F1 of roles", "roles_right, roles_found, roles", "roles > 0", rounds));
    }
    List<Effort> effort =
        db.list(
            "SELECT round, sum(%1$s), sum(words * (%1$s)), sum(corrections * (%1$s)), sum(millis)"
                    .formatted(Sentences.FINISHED)
                + " FROM sentences WHERE round IS NOT NULL AND "
                + Sentences.SEEN
                + " GROUP BY round ORDER BY round",
            r -> new Effort(r.getInt(1), r.getInt(2), r.getLong(3), r.getLong(4), r.getLong(5)));
    return new Report(rounds, effort, curves, stale);
  }

  private Curve curve(String measure, String columns, String scored, List<Models.Round> rounds) {
    Map<Long, Counts> start = counts(0, columns, scored);
    if (start.size() < Bootstrap.MIN_UNITS) {
      String advice =
          "a score needs %d held-out sentences, and there are %d"
              .formatted(Bootstrap.MIN_UNITS, start.size());
      return new Curve(measure, start.size(), List.of(), advice);
    }
    List<Counts> before = List.copyOf(start.values());
    // The difference from a system that is always wrong is the score itself.
    List<Counts> wrong = before.stream().map(c -> new Counts(0, c.system(), c.gold())).toList();
    List<Point> points = new ArrayList<>();
    List<List<Counts>> byRound = new ArrayList<>();
    NavigableMap<Integer, Double> bySize = new TreeMap<>();
    for (Models.Round round : rounds) {
      Map<Long, Counts> own = counts(round.number(), columns, scored);
      if (own.keySet().equals(start.keySet())) {
        List<Counts> after = List.copyOf(own.values());
        Point point =
            new Point(round.number(), difference(after, wrong), difference(after, before));
        points.add(point);
        byRound.add(after);
        bySize.put((int) round.words(), point.score.value);
      }
    }
    return new Curve(measure, start.size(), points, advice(new LearningCurve(bySize), byRound));
  }

  /** A forecast from a few sentences can be all noise, and then it must say so. */
  private static String advice(LearningCurve curve, List<List<Counts>> byRound) {
    if (Double.isNaN(curve.nextGain())) {
      return curve.advice();
    }
    Estimate last = difference(byRound.get(byRound.size() - 1), byRound.get(byRound.size() - 2));
    return last.low > 0 || last.high <= 0
        ? curve.advice()
        : String.format(
            Locale.ROOT,
            "%s; but the last round's gain is within the noise (%+.1f to %+.1f), so wait for more"
                + " rounds or held-out sentences to agree",
            curve.advice(),
            last.low,
            last.high);
  }

  private static Estimate difference(List<Counts> first, List<Counts> second) {
    Bootstrap test = Bootstrap.of("", first, second, SAMPLES, 1);
    return new Estimate(test.difference(), test.low(), test.high());
  }

  private Map<Long, Counts> counts(int round, String columns, String scored) {
    Map<Long, Counts> counts = new TreeMap<>();
    db.list(
            ("SELECT id, %s FROM scores JOIN sentences ON id = scores.sentence"
                    + " AND scores.revision = sentences.revision WHERE scores.round = ? AND %s AND %s")
                .formatted(columns, scored, Sentences.TEST),
            r -> Map.entry(r.getLong(1), new Counts(r.getLong(2), r.getLong(3), r.getLong(4))),
            round)
        .forEach(entry -> counts.put(entry.getKey(), entry.getValue()));
    return counts;
  }

  private void score() {
    for (Models.Round round : models.rounds()) {
      job.stopIfClosed();
      List<Row> rows = sentences.rows(UNSCORED, round.number());
      if (!rows.isEmpty()) {
        score(round.number(), rows);
      }
    }
  }

  /** As {@code graft adapt --dev} scores: the words and the predicates' places are given. */
  private void score(int round, List<Row> rows) {
    Model model = models.load(round);
    Set<StageKind> stages = EnumSet.of(StageKind.TAG, StageKind.PARSE, StageKind.SRL);
    stages.retainAll(model.stages());
    List<Sentence> gold = Json.sentences(rows.stream().map(Row::line).toList());
    List<Sentence> system =
        new Pipeline(model, stages, new Request(false, true, false), threads).annotate(gold);
    db.change(
        () -> {
          for (int i = 0; i < rows.size(); i++) {
            AttachmentScores arcs =
                AttachmentScores.of(gold.get(i), system.get(i), Scorer.CONLL_2018);
            Counts roles =
                SemanticScores.of(gold.get(i), system.get(i), Scorer.CONLL_2009).labelled();
            db.update(
                "REPLACE INTO scores VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                round,
                rows.get(i).id(),
                rows.get(i).revision(),
                arcs.both(),
                arcs.words(),
                roles.correct(),
                roles.system(),
                roles.gold());
          }
        });
  }
}
