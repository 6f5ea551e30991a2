package dev.graft.spark;

import dev.graft.active.Budget;
import dev.graft.active.Strategy;
import dev.graft.job.Criteria;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code graft select} that make a query, in a form that reaches executors. */
final class QueryOptions implements Serializable {
  private static final long serialVersionUID = 1;

  @Option(names = "--sentences", paramLabel = "N", description = "Choose this many sentences.")
  private @Nullable Integer sentences;

  @Option(names = "--words", paramLabel = "N", description = "Choose at most this many words.")
  private @Nullable Integer words;

  @Option(names = "--arcs", paramLabel = "N", description = "Ask at most this many questions.")
  private @Nullable Integer arcs;

  @Option(names = "--partial", description = "Ask only for the doubtful arcs and roles.")
  private boolean partial;

  @Option(names = "--for", paramLabel = "TASK", description = "trees, roles or both.")
  private @Nullable String task;

  @Option(names = "--strategy", paramLabel = "NAME", description = "As in graft select.")
  private String strategy = Strategy.DEFAULT.toString();

  @Option(names = "--min-length", paramLabel = "N", description = "Skip shorter sentences.")
  private @Nullable Integer minLength;

  @Option(names = "--max-length", paramLabel = "N", description = "Skip longer sentences.")
  private int maxLength = Integer.MAX_VALUE;

  @Option(names = "--where", paramLabel = "PATTERN", description = "As in graft select.")
  @Nullable String where;

  @Option(names = "--no-filter", description = "Keep junk and duplicates.")
  private boolean noFilter;

  @Option(names = "--seed", paramLabel = "N", description = "Seed of all randomness. Default: 1.")
  private long seed = 1;

  Criteria criteria() {
    Budget budget = Criteria.oneBudget(sentences, words, arcs);
    return new Criteria(
        budget, Strategy.named(strategy), task, minLength, maxLength, partial, !noFilter, seed);
  }
}
