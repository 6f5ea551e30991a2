package dev.graft;

import dev.graft.error.UsageException;
import dev.graft.extract.FactFilter;
import dev.graft.extract.Rules;
import dev.graft.job.Extracting;
import dev.graft.pipeline.Model;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The options of {@code graft extract}. It runs whatever stages the input lacks, so takes none. */
public final class ExtractOptions extends Options<ExtractOptions> {
  private Set<String> predicates = Set.of();
  private Set<String> modals = Set.of();
  private @Nullable Boolean negated;
  private double minConfidence;
  private boolean split;
  private boolean all;

  @Override
  ExtractOptions self() {
    return this;
  }

  /** Only these lemmas or rolesets, such as "pay" or "pay.01". */
  public ExtractOptions predicates(String... names) {
    predicates = Set.copyOf(List.of(names));
    return this;
  }

  /** Only these modals, such as "shall"; "none" stands for no modal. */
  public ExtractOptions modals(String... words) {
    modals = Set.copyOf(List.of(words));
    return this;
  }

  /** Only the facts that are negated, or only those that are not. Default: both. */
  public ExtractOptions negated(boolean wanted) {
    negated = wanted;
    return this;
  }

  /** Only the facts that are at least this likely to be right. */
  public ExtractOptions minConfidence(double probability) {
    minConfidence = probability;
    return this;
  }

  /** Gives a fact for each conjunct of "A and B". */
  public ExtractOptions split(boolean on) {
    split = on;
    return this;
  }

  /** Also gives auxiliaries, light verbs and predicates without arguments. */
  public ExtractOptions all(boolean on) {
    all = on;
    return this;
  }

  Extracting job(Model model) {
    if (!stages.isEmpty()) {
      throw new UsageException("extract runs the stages that its input lacks; name none");
    }
    return new Extracting(
        model,
        new Rules(all, split),
        new FactFilter(predicates, modals, negated, minConfidence),
        threads);
  }
}
