package dev.graft.job;

import dev.graft.eval.Scorer;
import dev.graft.format.Format;
import dev.graft.learn.Progress;
import dev.graft.pipeline.Bundled;
import dev.graft.pipeline.Model;
import java.util.Optional;

/** What is chosen for a user who does not say. */
public final class Defaults {
  private Defaults() {}

  /** The model that selection and adaptation start from: the large one, where it can run. */
  public static Model start(Progress progress) {
    Optional<Model> large = Bundled.large();
    progress.note(
        large.isPresent()
            ? "starting from en-large, the more accurate model; -m en is faster"
            : "starting from en, as en-large cannot run here; -m en-large says why");
    return large.orElseGet(Model::bundled);
  }

  /** The scorer of the shared task that a gold file's format comes from. */
  public static Scorer scorer(Format gold) {
    return switch (gold) {
      case CONLLX -> Scorer.CONLL_X;
      case CONLL08 -> Scorer.CONLL_2008;
      case CONLL09, CONLL09_PREDICTED -> Scorer.CONLL_2009;
      default -> Scorer.CONLL_2018;
    };
  }
}
