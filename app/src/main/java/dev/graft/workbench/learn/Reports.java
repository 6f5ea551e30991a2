package dev.graft.workbench.learn;

import dev.graft.eval.Bootstrap;
import dev.graft.eval.Counts;
import dev.graft.experiment.LearningCurve;
import dev.graft.workbench.learn.RoundScores.Measure;
import dev.graft.workbench.model.Models;
import dev.graft.workbench.store.Database;
import dev.graft.workbench.store.Sentences;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The progress view: each measure by round, with intervals and advice, and the effort spent. */
public final class Reports {
  private static final int SAMPLES = 1000;

  /** A value with its 95% bootstrap interval. */
  public record Estimate(double value, double low, double high) {}

  /** A round's score, and its paired difference from the starting model's. */
  public record Point(int round, Estimate score, Estimate gain) {}

  /** A measure by round. It has no points until there are enough sentences for an interval. */
  public record Curve(String measure, int sentences, List<Point> points, String advice) {}

  /** The annotator's work on the sentences that one round's model proposed. */
  public record Effort(int round, int sentences, long words, long corrections, long millis) {}

  /** The rounds that are {@code unscored} have learnt from sentences that are now held out. */
  public record Report(
      List<Models.Round> rounds,
      List<Integer> unscored,
      List<Effort> effort,
      List<Curve> curves,
      boolean scoring) {}

  private final Database db;
  private final Models models;
  private final RoundScores scores;

  public Reports(Database db, Models models, RoundScores scores) {
    this.db = db;
    this.models = models;
    this.scores = scores;
  }

  public Report report() {
    List<Models.Round> rounds = models.rounds();
    List<Models.Round> scorable = scores.scorable();
    boolean stale = scores.update();
    List<Curve> curves = new ArrayList<>();
    curves.add(curve(Measure.ARCS, scorable));
    if (models.task().hasRoles()) {
      curves.add(curve(Measure.ROLES, scorable));
    }
    List<Effort> effort =
        db.list(
            "SELECT round, sum(%1$s), sum(words * (%1$s)), sum(corrections * (%1$s)), sum(millis)"
                    .formatted(Sentences.FINISHED)
                + " FROM sentences WHERE round IS NOT NULL AND "
                + Sentences.SEEN
                + " GROUP BY round ORDER BY round",
            r -> new Effort(r.getInt(1), r.getInt(2), r.getLong(3), r.getLong(4), r.getLong(5)));
    List<Integer> unscored =
        rounds.stream()
            .filter(round -> !scorable.contains(round))
            .map(Models.Round::number)
            .toList();
    return new Report(rounds, unscored, effort, curves, stale);
  }

  private Curve curve(Measure measure, List<Models.Round> rounds) {
    Map<Long, Counts> start = scores.counts(0, measure);
    if (start.size() < Bootstrap.MIN_UNITS) {
      String advice =
          "a score needs %d %s, and there are %d"
              .formatted(Bootstrap.MIN_UNITS, measure.units, start.size());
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

  /** A forecast can be all noise, or extend a rise that has ended, and then it must say so. */
  static String advice(LearningCurve curve, List<List<Counts>> byRound) {
    if (byRound.size() < 2) {
      return curve.advice();
    }
    List<Counts> latest = byRound.get(byRound.size() - 1);
    Estimate last = difference(latest, byRound.get(byRound.size() - 2));
    Estimate total = difference(latest, byRound.get(0));
    if (last.value < 0 || total.value < 0) {
      Estimate loss = total.value < 0 ? total : last;
      return String.format(
          Locale.ROOT,
          "the last round scores %.1f below %s (%+.1f to %+.1f), so there is no forecast; %s",
          -loss.value,
          total.value < 0 ? "the starting model" : "the one before",
          loss.low,
          loss.high,
          loss.high < 0
              ? "look for mistakes in the corrections and in the held-out sentences"
              : "that is within the noise");
    }
    if (Double.isNaN(curve.nextGain())) {
      return curve.advice();
    }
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
