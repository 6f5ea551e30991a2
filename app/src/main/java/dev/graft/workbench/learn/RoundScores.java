package dev.graft.workbench.learn;

import dev.graft.eval.Counts;
import dev.graft.learn.Workers;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Scoring;
import dev.graft.pipeline.StageKind;
import dev.graft.text.Sentence;
import dev.graft.workbench.model.Models;
import dev.graft.workbench.run.Background;
import dev.graft.workbench.store.Database;
import dev.graft.workbench.store.Fingerprint;
import dev.graft.workbench.store.Packed;
import dev.graft.workbench.store.Sentences;
import dev.graft.workbench.store.Sentences.Row;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Scores every round's model on all the held-out sentences, so that the points of a curve compare.
 * Counts are stored by sentence, and only the missing ones are worked out.
 */
public final class RoundScores {

  private static final String UNSCORED =
      Sentences.TEST
          + " AND NOT EXISTS (SELECT 1 FROM scores WHERE scores.round = ?"
          + " AND scores.sentence = id AND scores.revision = sentences.revision)";

  /** What is counted, with the columns of the right, the found and the gold items. */
  enum Measure {
    ARCS("LAS", "held-out sentences", "arcs_right, arcs, arcs"),
    ROLES(
        "Labelled F1 of roles",
        "held-out sentences with predicates",
        "roles_right, roles_found, roles");

    final String title;
    final String units;
    private final String columns;

    Measure(String title, String units, String columns) {
      this.title = title;
      this.units = units;
      this.columns = columns;
    }
  }

  public final Background job = new Background("scoring", this::score);
  private final Database db;
  private final Sentences sentences;
  private final Models models;
  private final int threads;

  public RoundScores(Database db, Sentences sentences, Models models, int threads) {
    this.db = db;
    this.sentences = sentences;
    this.models = models;
    this.threads = threads;
  }

  /** Whether any score is missing. They are worked out only when somebody asks. */
  boolean update() {
    boolean stale =
        scorable().stream()
            .filter(r -> models.isKept(r.number()))
            .anyMatch(r -> sentences.count(UNSCORED, r.number()) > 0);
    if (stale && !job.isBusy()) {
      job.request();
    }
    return stale;
  }

  /** The rounds that did not learn from any sentence that is now held out. */
  List<Models.Round> scorable() {
    String leaks =
        "SELECT count(*) FROM learnt WHERE ? BETWEEN first AND last AND fingerprint IN (%s)"
            .formatted(Fingerprint.query(Sentences.TEST));
    return models.rounds().stream().filter(round -> db.number(leaks, round.number()) == 0).toList();
  }

  /** A round's counts by sentence, for those that have anything to measure. */
  Map<Long, Counts> counts(int round, Measure measure) {
    Map<Long, Counts> counts = new TreeMap<>();
    db.list(
            ("SELECT id, %s FROM scores JOIN sentences ON id = scores.sentence"
                    + " AND scores.revision = sentences.revision WHERE scores.round = ? AND %s")
                .formatted(measure.columns, Sentences.TEST),
            r -> Map.entry(r.getLong(1), new Counts(r.getLong(2), r.getLong(3), r.getLong(4))),
            round)
        .forEach(entry -> counts.put(entry.getKey(), entry.getValue()));
    counts.values().removeIf(own -> own.gold() == 0);
    return counts;
  }

  private void score() {
    for (Models.Round round : scorable()) {
      Workers.checkCancelled();
      List<Row> rows = sentences.rows(UNSCORED, round.number());
      if (!rows.isEmpty() && models.isKept(round.number())) {
        score(round.number(), rows);
      }
    }
  }

  /** As {@code graft adapt --dev} scores: the words and the predicates' places are given. */
  private void score(int round, List<Row> rows) {
    Model model = models.load(round);
    List<Sentence> gold = Packed.read(rows.stream().map(Row::packed).toList());
    List<Counts> arcs = new Scoring(StageKind.PARSE).bySentence(model, gold, threads);
    List<Counts> roles =
        model.stages().contains(StageKind.SRL)
            ? new Scoring(StageKind.SRL).bySentence(model, gold, threads)
            : Collections.nCopies(gold.size(), new Counts(0, 0, 0));
    db.change(
        () -> {
          if (round == 0 && !model.equals(models.start())) {
            return;
          }
          for (int i = 0; i < rows.size(); i++) {
            db.update(
                "REPLACE INTO scores VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                round,
                rows.get(i).id(),
                rows.get(i).revision(),
                arcs.get(i).correct(),
                arcs.get(i).gold(),
                roles.get(i).correct(),
                roles.get(i).system(),
                roles.get(i).gold());
          }
        });
  }
}
