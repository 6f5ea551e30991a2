package dev.graft.job;

import dev.graft.active.Strategy;
import dev.graft.search.TreePattern;
import java.io.Serializable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code select} that make a query, on the command line and on Spark. */
public final class QueryOptions implements Serializable {
  private static final long serialVersionUID = 1;

  @Option(names = "--sentences", paramLabel = "N", description = "Choose this many sentences.")
  private @Nullable Integer sentences;

  @Option(names = "--words", paramLabel = "N", description = "Choose at most this many words.")
  private @Nullable Integer words;

  @Option(
      names = {"--arcs", "--questions"},
      paramLabel = "N",
      description = "Ask for at most this many arcs, roles and rolesets; implies --partial.")
  private @Nullable Integer arcs;

  @Option(names = "--partial", description = "Ask only for the doubtful arcs and roles.")
  private boolean partial;

  @Option(
      names = "--for",
      paramLabel = "TASK",
      description = "What will be corrected: trees, roles or both. Default: all that apply.")
  private @Nullable String task;

  @Option(
      names = "--strategy",
      paramLabel = "NAME",
      description =
          "default, random, likelihood, average-step, lowest-step, highest-step, margin or"
              + " committee; for self-training, confident or agreement.")
  private String strategyName = Strategy.DEFAULT.toString();

  @Option(
      names = "--min-length",
      paramLabel = "N",
      description = "Skip sentences of fewer words. Default: 10 for self-training, else 1.")
  private @Nullable Integer minLength;

  @Option(names = "--max-length", paramLabel = "N", description = "Skip sentences of more words.")
  private int maxLength = Integer.MAX_VALUE;

  @Option(
      names = "--where",
      paramLabel = "PATTERN",
      description = "Only sentences that match this pattern of graft search.")
  private @Nullable String where;

  @Option(names = "--no-filter", description = "Keep junk and duplicates.")
  private boolean noFilter;

  @Option(names = "--seed", paramLabel = "N", description = "Seed of all randomness. Default: 1.")
  private long seed = 1;

  public Criteria criteria() {
    return new Criteria(
        Criteria.oneBudget(sentences, words, arcs),
        Strategy.named(strategyName),
        task,
        minLength,
        maxLength,
        partial,
        !noFilter,
        seed);
  }

  public Optional<TreePattern> where() {
    return Optional.ofNullable(where).map(TreePattern::parse);
  }
}
