package dev.graft.active;

import static java.util.Objects.requireNonNull;

import dev.graft.learn.Hashing;
import dev.graft.pipeline.Batches;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Pipeline;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Request;
import dev.graft.text.Sentence;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/**
 * Chooses the sentences whose trees have the lowest likelihood (Attardi et al. 2011), streaming the
 * pool through a heap that the budget bounds.
 */
public final class Selector {
  private record Candidate(Sentence sentence, double logLikelihood, long position) {}

  private static final Comparator<Candidate> BEST_FIRST =
      Comparator.comparingDouble(Candidate::logLikelihood).thenComparingLong(Candidate::position);

  /** Runners-up are kept, to fill what a long sentence leaves of a budget of words. */
  private static final int RESERVE = 4;

  private final Pipeline pipeline;
  private final Budget budget;
  private final int maxLength;
  private final LongSet excluded = new LongOpenHashSet();
  private final PriorityQueue<Candidate> heap = new PriorityQueue<>(BEST_FIRST.reversed());
  private long held;
  private long offered;

  public Selector(Model model, Budget budget, int maxLength, List<Sentence> exclude, int threads) {
    model.stage(StageKind.PARSE);
    pipeline = new Pipeline(model, model.stages(), new Request(false, false, true), threads);
    this.budget = budget;
    this.maxLength = maxLength;
    exclude.forEach(sentence -> excluded.add(fingerprint(sentence)));
  }

  public void offer(Batches pool) {
    pipeline.stream(
        pool,
        batch -> pipeline.annotateBatch(batch.stream().filter(this::isEligible).toList()),
        batch -> batch.forEach(this::offer));
  }

  /** The choice, pre-annotated, most doubtful first. */
  public List<Sentence> selection() {
    List<Sentence> chosen = new ArrayList<>();
    int left = budget.amount();
    for (Candidate candidate : heap.stream().sorted(BEST_FIRST).toList()) {
      if (budget.cost(candidate.sentence) <= left) {
        left -= budget.cost(candidate.sentence);
        chosen.add(candidate.sentence);
      }
    }
    return chosen;
  }

  /** Whether the budget covered every eligible sentence. */
  public boolean tookAll() {
    return selection().size() == offered;
  }

  private boolean isEligible(Sentence sentence) {
    return sentence.size() <= maxLength
        && budget.cost(sentence) <= budget.amount()
        && !excluded.contains(fingerprint(sentence));
  }

  private void offer(Sentence sentence) {
    heap.add(
        new Candidate(sentence, requireNonNull(sentence.confidence()).logLikelihood(), offered++));
    held += budget.cost(sentence);
    while (held > (long) RESERVE * budget.amount()) {
      held -= budget.cost(heap.remove().sentence);
    }
  }

  /** Ids repeat between files, so the words decide; spaces do not, as tokens may be corrected. */
  private static long fingerprint(Sentence sentence) {
    return Hashing.of(new dev.graft.text.Surface(sentence).text().replace(" ", ""));
  }
}
