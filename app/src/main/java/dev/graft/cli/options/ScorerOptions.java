package dev.graft.cli.options;

import dev.graft.error.UsageException;
import dev.graft.eval.Scorer;
import dev.graft.format.Format;
import dev.graft.job.Defaults;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which shared task's scorer a command follows. */
public final class ScorerOptions {
  @Option(
      names = "--scorer",
      paramLabel = "NAME",
      description = "conll18, conllx, conll08 or conll09. Default: that of the gold file's format.")
  private @Nullable String name;

  public Scorer scorer(Format gold) {
    if (name == null) {
      return Defaults.scorer(gold);
    }
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "conllx" -> Scorer.CONLL_X;
      case "conll08" -> Scorer.CONLL_2008;
      case "conll09" -> Scorer.CONLL_2009;
      case "conll18" -> Scorer.CONLL_2018;
      default ->
          throw new UsageException(
              "unknown scorer '" + name + "'; use conll18, conllx, conll08 or conll09");
    };
  }
}
