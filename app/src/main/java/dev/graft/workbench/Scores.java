package dev.graft.workbench;

import dev.graft.eval.AttachmentScores;
import dev.graft.eval.Counts;
import dev.graft.eval.Scorer;
import dev.graft.eval.SemanticScores;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Pipeline;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Request;
import dev.graft.text.Sentence;
import dev.graft.workbench.Sentences.Row;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Scores every round's model on all the held-out sentences, so that the points of a curve compare.
 * Counts are stored by sentence, and only the missing ones are worked out.
 */
final class Scores {

  private static final String UNSCORED =
      Sentences.TEST
          + " AND NOT EXISTS (SELECT 1 FROM scores WHERE scores.round = ?"
          + " AND scores.sentence = id AND scores.revision = sentences.revision)";

  /** What is counted, with the columns of the right, the found and the gold items. */
  enum Measure {
    ARCS("LAS", "arcs_right, arcs, arcs"),
    ROLES("Labelled F1 of roles", "roles_right, roles_found, roles");

    final String title;
    private final String columns;

    Measure(String title, String columns) {
      this.title = title;
      this.columns = columns;
    }
  }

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

  /** Whether any score is missing. They are worked out only when somebody asks. */
  boolean update() {
    boolean stale =
        models.rounds().stream().anyMatch(r -> sentences.count(UNSCORED, r.number()) > 0);
    if (stale && !job.isBusy()) {
      job.request();
    }
    return stale;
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
    List<Sentence> gold = Packed.read(rows.stream().map(Row::packed).toList());
    List<Sentence> system =
        new Pipeline(model, stages, new Request(false, true, false), threads).annotate(gold);
    db.change(
        () -> {
          if (round == 0 && !model.equals(models.start())) {
            return;
          }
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
