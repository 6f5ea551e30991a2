package dev.graft;

import dev.graft.active.Budget;
import dev.graft.active.Strategy;
import dev.graft.job.Criteria;
import dev.graft.job.Selecting;
import dev.graft.pipeline.Model;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The options of {@code graft select}, which start with a budget. */
public final class SelectOptions extends Options<SelectOptions> {
  private final Budget budget;
  private final List<Data> excluded = new ArrayList<>();
  private List<Graft> committee = List.of();
  private Strategy strategy = Strategy.DEFAULT;
  private @Nullable String task;
  private @Nullable Integer minLength;
  private int maxLength = Integer.MAX_VALUE;
  private boolean partial;
  private boolean filter = true;
  private long seed = 1;
  private @Nullable SearchPattern where;

  private SelectOptions(Budget.Unit unit, int amount) {
    budget = new Budget(unit, amount);
  }

  /** Chooses this many sentences. */
  public static SelectOptions sentences(int count) {
    return new SelectOptions(Budget.Unit.SENTENCES, count);
  }

  /** Chooses at most this many words. */
  public static SelectOptions words(int count) {
    return new SelectOptions(Budget.Unit.WORDS, count);
  }

  /** Asks for at most this many arcs, roles and rolesets, and so is {@link #partial}. */
  public static SelectOptions arcs(int count) {
    return new SelectOptions(Budget.Unit.ARCS, count);
  }

  @Override
  SelectOptions self() {
    return this;
  }

  /** A name that {@code --strategy} takes. */
  public SelectOptions strategy(String name) {
    strategy = Strategy.named(name);
    return this;
  }

  /** What will be corrected: "trees", "roles" or "both". Default: all that the stages serve. */
  public SelectOptions task(String name) {
    task = name;
    return this;
  }

  /** Asks only for the doubtful arcs and roles. */
  public SelectOptions partial(boolean on) {
    partial = on;
    return this;
  }

  /** Skips sentences of fewer words. */
  public SelectOptions minLength(int words) {
    minLength = words;
    return this;
  }

  /** Skips sentences of more words. */
  public SelectOptions maxLength(int words) {
    maxLength = words;
    return this;
  }

  /** Skips these tokenized sentences, besides those excluded before. */
  public SelectOptions exclude(Data done) {
    excluded.add(done);
    return this;
  }

  /** Considers only the sentences that match, as the model annotates them. */
  public SelectOptions where(SearchPattern pattern) {
    where = pattern;
    return this;
  }

  /** The other models that vote under the strategies "committee" and "agreement". */
  public SelectOptions committee(Graft... others) {
    committee = List.of(others);
    return this;
  }

  /** Whether to drop junk and duplicates. Default: true. */
  public SelectOptions filter(boolean on) {
    filter = on;
    return this;
  }

  /** The seed of all randomness. Default: 1. */
  public SelectOptions seed(long value) {
    seed = value;
    return this;
  }

  Selecting job(Model model) {
    Criteria criteria =
        new Criteria(budget, strategy, task, minLength, maxLength, partial, filter, seed);
    List<Model> others = committee.stream().map(other -> other.model).toList();
    Selecting job = new Selecting(model, others, stages, criteria, threads);
    excluded.forEach(done -> job.exclude(done.all()));
    if (where != null) {
      job.where(where.pattern);
    }
    return job;
  }
}
