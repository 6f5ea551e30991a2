package dev.graft.cli.options;

import dev.graft.error.UsageException;
import dev.graft.eval.Scorer;
import dev.graft.format.Format;
import dev.graft.job.Defaults;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which shared task's scorer a command follows. */
public final class ScorerOptions {
  public static final Map<String, Scorer> NAMES =
      Map.of(
          "conllx",
          Scorer.CONLL_X,
          "conll08",
          Scorer.CONLL_2008,
          "conll09",
          Scorer.CONLL_2009,
          "conll18",
          Scorer.CONLL_2018);

  @Option(
      names = "--scorer",
      paramLabel = "NAME",
      description = "conll18, conllx, conll08 or conll09. Default: that of the gold file's format.")
  private @Nullable String name;

  public ScorerOptions() {}

  /** As {@code --scorer} would set it. */
  public ScorerOptions(@Nullable String name) {
    this.name = name;
  }

  public Scorer scorer(Format gold) {
    if (name == null) {
      return Defaults.scorer(gold);
    }
    Scorer scorer = NAMES.get(name.toLowerCase(Locale.ROOT));
    if (scorer == null) {
      throw new UsageException(
          "unknown scorer '" + name + "'; use conll18, conllx, conll08 or conll09");
    }
    return scorer;
  }
}
