package dev.graft.workbench;

import dev.graft.eval.Bootstrap;
import dev.graft.eval.Counts;
import dev.graft.experiment.LearningCurve;
import dev.graft.workbench.Scores.Measure;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The progress view: each measure by round, with intervals and advice, and the effort spent. */
final class Reports {
  private static final int SAMPLES = 1000;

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

  private final Database db;
  private final Models models;
  private final Scores scores;

  Reports(Database db, Models models, Scores scores) {
    this.db = db;
    this.models = models;
    this.scores = scores;
  }

  Report report() {
    List<Models.Round> rounds = models.rounds();
    boolean stale = scores.update();
    List<Curve> curves = new ArrayList<>();
    curves.add(curve(Measure.ARCS, rounds));
    if (models.task().hasRoles()) {
      curves.add(curve(Measure.ROLES, rounds));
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

  private Curve curve(Measure measure, List<Models.Round> rounds) {
    Map<Long, Counts> start = scores.counts(0, measure);
    if (start.size() < Bootstrap.MIN_UNITS) {
      String advice =
          "a score needs %d held-out sentences, and there are %d"
              .formatted(Bootstrap.MIN_UNITS, start.size());
      return new Curve(measure.title, start.size(), List.of(), advice);
    }
    List<Counts> before = List.copyOf(start.values());
    // The difference from a system that is always wrong is the score itself.
    List<Counts> wrong = before.stream().map(c -> new Counts(0, c.system(), c.gold())).toList();
    List<Point> points = new ArrayList<>();
    List<List<Counts>> byRound = new ArrayList<>();
    NavigableMap<Integer, Double> bySize = new TreeMap<>();
    for (Models.Round round : rounds) {
      Map<Long, Counts> own = scores.counts(round.number(), measure);
      if (own.keySet().equals(start.keySet())) {
        List<Counts> after = List.copyOf(own.values());
        Point point =
            new Point(round.number(), difference(after, wrong), difference(after, before));
        points.add(point);
        byRound.add(after);
        bySize.put((int) round.words(), point.score.value);
      }
    }
    return new Curve(
        measure.title, start.size(), points, advice(new LearningCurve(bySize), byRound));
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
}
