package dev.graft.job;

import dev.graft.extract.FactFilter;
import dev.graft.extract.Rules;
import dev.graft.pipeline.Model;
import java.io.Serializable;
import java.util.HashSet;
import java.util.Set;
import picocli.CommandLine.Option;

/** The options of {@code extract} that choose its rows, on the command line and on Spark. */
public final class FactOptions implements Serializable {
  private static final long serialVersionUID = 1;

  @Option(
      names = {"--predicate", "--lemma", "--roleset"},
      paramLabel = "NAME",
      split = ",",
      description = "Only these lemmas or rolesets, such as pay or pay.01.")
  private Set<String> predicates = new HashSet<>();

  @Option(
      names = "--modal",
      paramLabel = "WORD",
      split = ",",
      description = "Only these modals, such as shall, must, may or none.")
  private Set<String> modals = new HashSet<>();

  @Option(names = "--negated", description = "Only what is denied or forbidden.")
  private boolean negated;

  @Option(names = "--affirmed", description = "Only what is not.")
  private boolean affirmed;

  @Option(
      names = "--min-confidence",
      paramLabel = "P",
      description = "Only rows that are at least this likely to be right, from 0 to 1.")
  private double minConfidence;

  @Option(names = "--split", description = "Give a row for each conjunct of 'A and B'.")
  private boolean split;

  @Option(
      names = "--all",
      description = "Also auxiliaries, light verbs and predicates without arguments.")
  private boolean all;

  public Extracting job(Model model, int threads) {
    FactFilter filter =
        new FactFilter(predicates, modals, FactFilter.polarity(negated, affirmed), minConfidence);
    return new Extracting(model, new Rules(all, split), filter, threads);
  }
}
