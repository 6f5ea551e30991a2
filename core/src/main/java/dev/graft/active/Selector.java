package dev.graft.active;

import dev.graft.error.UsageException;
import dev.graft.pipeline.Batches;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Pipeline;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Request;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Chooses what to annotate next. The pool streams through a shortlist of bounded size, from which
 * the batch is taken. Offer the pool in any number of parts, then ask for the {@link #selection}.
 * One instance serves one thread, and starts its own workers.
 */
public final class Selector {
  /** The shortlist holds this many budgets, and for the default strategy at least so many words. */
  private static final int BUDGETS = 8;

  private static final int SHORTLIST_WORDS = 100_000;

  /** Copies are looked for among this many sentences at a time, and again in the shortlist. */
  private static final int MEMORY = 100_000;

  /**
   * All that a selector keeps of its part of a pool, for another to {@link #merge}.
   *
   * @param shortlist in the pool's order; only the words and the pool's own columns matter
   * @param patterns the errors expected in the part, by pattern
   * @param eligible the number of sentences that were not dropped
   */
  public record Summary(
      List<Sentence> shortlist, long[] patterns, long eligible, Map<Dropped, Long> dropped) {}

  private record Listed(Candidate candidate, long position) {}

  /** A worker's verdict on a sentence: a cause to drop it, or a candidate and its patterns. */
  private record Verdict(
      Sentence sentence, @Nullable Dropped cause, @Nullable Candidate candidate, int[] patterns) {}

  private static final Comparator<Listed> BEST_FIRST =
      Comparator.comparingDouble((Listed listed) -> -listed.candidate.priority())
          .thenComparingLong(Listed::position);

  private final Model model;
  private final Query query;
  private final Set<StageKind> stages = EnumSet.of(StageKind.TOKENIZE);
  private final Pipeline pipeline;
  private final NoiseFilter noise;
  private final Patterns patterns;
  private final Duplicates annotated = new Duplicates();
  private final Map<Dropped, Long> dropped = new EnumMap<>(Dropped.class);
  private final PriorityQueue<Listed> shortlist = new PriorityQueue<>(BEST_FIRST.reversed());
  private Duplicates seen = new Duplicates();
  private @Nullable Committee committee;
  private BiConsumer<Sentence, Dropped> listener = (sentence, cause) -> {};
  private Predicate<Sentence> where = sentence -> true;
  private long position;
  private long eligible;
  private long heldCost;
  private long heldWords;

  /** A selector that runs all of the model's stages that the task needs. */
  public Selector(Model model, Query query, int threads) {
    this(model, model.stages(), query, threads);
  }

  /** A selector that runs only these stages; the pool's other columns are taken as they are. */
  public Selector(Model model, Set<StageKind> wanted, Query query, int threads) {
    this.model = model;
    this.query = query;
    Set<StageKind> running = EnumSet.noneOf(StageKind.class);
    running.addAll(wanted);
    if (query.task().hasTrees()) {
      running.add(StageKind.PARSE);
    }
    if (query.task().hasRoles()) {
      running.add(StageKind.SRL);
    } else {
      running.remove(StageKind.SRL);
    }
    stages.addAll(running);
    pipeline = new Pipeline(model, running, new Request(false, false, true), threads);
    noise = new NoiseFilter(model);
    patterns = new Patterns(model.router());
    committee = query.strategy().needsCommittee() ? new Committee(model, List.of(), stages) : null;
  }

  /** Leaves out these sentences, and under the filter their near-duplicates. */
  public Selector excluding(List<Sentence> done) {
    done.forEach(sentence -> annotated.add(Duplicates.Signature.of(sentence)));
    return this;
  }

  /** Considers only the sentences whose predicted annotation passes a test. */
  public Selector where(Predicate<Sentence> test) {
    where = test;
    return this;
  }

  /** Sets the models that vote beside the selector's own. */
  public Selector withCommittee(List<Model> others) {
    if (committee == null) {
      throw new UsageException("the strategy " + query.strategy() + " has no committee");
    }
    committee = new Committee(model, others, stages);
    return this;
  }

  /** Tells a listener of each sentence that is dropped, in the pool's order. */
  public Selector onDrop(BiConsumer<Sentence, Dropped> changed) {
    listener = changed;
    return this;
  }

  public Selector offer(Batches pool) {
    pipeline.stream(pool, this::judge, verdicts -> verdicts.forEach(this::take));
    return this;
  }

  public Selector offer(Iterable<Sentence> pool) {
    pipeline.stream(pool, this::judge, verdicts -> verdicts.forEach(this::take));
    return this;
  }

  public Summary summary() {
    List<Sentence> sentences =
        shortlist.stream()
            .sorted(Comparator.comparingLong(Listed::position))
            .map(listed -> listed.candidate.predicted())
            .toList();
    return new Summary(sentences, patterns.sums(), eligible, new EnumMap<>(dropped));
  }

  /**
   * Takes in the next part of the pool from a selector with the same model and query. The batch is
   * the one that a single selector would choose, unless a part has copies of another's sentences.
   */
  public Selector merge(Summary part) {
    patterns.add(part.patterns);
    part.dropped.forEach((cause, count) -> dropped.merge(cause, count, Long::sum));
    eligible += part.eligible - part.shortlist.size();
    pipeline.stream(
        part.shortlist,
        this::judge,
        verdicts ->
            verdicts.forEach(v -> take(new Verdict(v.sentence, v.cause, v.candidate, new int[0]))));
    return this;
  }

  /** The batch for the pool so far; more may be offered afterwards. */
  public Selection selection() {
    List<Candidate> ranked = new ArrayList<>();
    Duplicates taken = new Duplicates();
    for (Listed listed : shortlist.stream().sorted(BEST_FIRST).toList()) {
      Duplicates.Signature signature = listed.candidate.signature();
      if (!query.filter()
          || position <= MEMORY
          || !(taken.hasCopy(signature) || taken.hasNearCopy(signature))) {
        taken.add(signature);
        ranked.add(listed.candidate);
      }
    }
    List<Choice> choices = new ArrayList<>();
    BiConsumer<Candidate, String> choose =
        (candidate, reason) -> {
          List<Question> questions = Candidate.doubtful(candidate.decisions(), query.partial());
          choices.add(new Choice(candidate.predicted(), questions, reason));
        };
    if (query.strategy() == Strategy.DEFAULT) {
      DiverseBatch.choose(ranked, patterns, query, choose);
    } else {
      int left = query.budget().amount();
      for (Candidate candidate : ranked) {
        if (candidate.cost() <= left) {
          left -= candidate.cost();
          choose.accept(candidate, candidate.reason(query.strategy()));
        }
      }
    }
    List<Sentence> batch =
        choices.stream().map(c -> query.partial() ? c.partial(stages) : c.whole(stages)).toList();
    long pool = eligible + dropped.values().stream().mapToLong(Long::longValue).sum();
    return new Selection(choices, batch, pool, new EnumMap<>(dropped), choices.size() == eligible);
  }

  /** Runs on a worker, and changes nothing. */
  private List<Verdict> judge(List<Sentence> batch) {
    @Nullable Dropped[] causes = new Dropped[batch.size()];
    List<Sentence> kept = new ArrayList<>();
    for (int i = 0; i < causes.length; i++) {
      Sentence sentence = batch.get(i);
      causes[i] = query.filter() ? noise.judge(sentence) : null;
      if (causes[i] == null
          && (sentence.size() < query.minLength() || sentence.size() > query.maxLength())) {
        causes[i] = Dropped.LENGTH;
      }
      if (causes[i] == null) {
        kept.add(sentence);
      }
    }
    List<Sentence> predicted = pipeline.annotateBatch(kept);
    List<List<Sentence>> opinions =
        committee == null
            ? Collections.nCopies(kept.size(), List.of())
            : committee.opinions(predicted);
    List<Verdict> verdicts = new ArrayList<>();
    for (int i = 0, next = 0; i < causes.length; i++) {
      if (causes[i] != null) {
        verdicts.add(new Verdict(batch.get(i), causes[i], null, new int[0]));
      } else if (!where.test(predicted.get(next))) {
        next++;
        verdicts.add(new Verdict(batch.get(i), Dropped.NO_MATCH, null, new int[0]));
      } else {
        Candidate candidate = Candidate.of(predicted.get(next), opinions.get(next), query);
        int[] buckets = Patterns.of(predicted.get(next++), candidate.decisions());
        verdicts.add(new Verdict(batch.get(i), null, candidate, buckets));
      }
    }
    return verdicts;
  }

  private void take(Verdict verdict) {
    position++;
    Candidate candidate = verdict.candidate;
    Dropped cause = candidate == null ? verdict.cause : repetition(candidate.signature());
    if (cause == null && candidate != null) {
      cause = candidate.uselessness(query);
    }
    if (cause != null) {
      dropped.merge(cause, 1L, Long::sum);
      listener.accept(verdict.sentence, cause);
    } else if (candidate != null) {
      eligible++;
      patterns.add(candidate, verdict.patterns);
      enlist(candidate);
    }
  }

  private @Nullable Dropped repetition(Duplicates.Signature signature) {
    if (annotated.hasCopy(signature)) {
      return Dropped.ANNOTATED;
    }
    if (!query.filter()) {
      return null;
    }
    if (seen.hasCopy(signature)) {
      return Dropped.DUPLICATE;
    }
    if (annotated.hasNearCopy(signature) || seen.hasNearCopy(signature)) {
      return Dropped.NEAR_DUPLICATE;
    }
    if (seen.size() == MEMORY) {
      seen = new Duplicates();
    }
    seen.add(signature);
    return null;
  }

  private void enlist(Candidate candidate) {
    // What can never fit must not push out what can.
    if (candidate.cost() > query.budget().amount()) {
      return;
    }
    shortlist.add(new Listed(candidate, position));
    heldCost += candidate.cost();
    heldWords += candidate.predicted().size();
    while (heldCost > (long) BUDGETS * query.budget().amount()
        && (heldWords > SHORTLIST_WORDS || query.strategy() != Strategy.DEFAULT)) {
      Candidate worst = shortlist.remove().candidate;
      heldCost -= worst.cost();
      heldWords -= worst.predicted().size();
    }
  }
}
