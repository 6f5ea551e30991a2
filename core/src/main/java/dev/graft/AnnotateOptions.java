package dev.graft;

import dev.graft.job.Annotating;
import dev.graft.pipeline.Model;
import dev.graft.stage.Request;

/** The options of {@code graft annotate}. */
public final class AnnotateOptions extends Options<AnnotateOptions> {
  private boolean keep;
  private boolean givenPredicates;
  private boolean confidence;

  @Override
  AnnotateOptions self() {
    return this;
  }

  /** Keeps the input's values, and fills in only what is missing. */
  public AnnotateOptions keep(boolean on) {
    keep = on;
    return this;
  }

  /** Takes the predicates' positions from the input. */
  public AnnotateOptions givenPredicates(boolean on) {
    givenPredicates = on;
    return this;
  }

  /** Gives arcs and roles their probabilities. */
  public AnnotateOptions confidence(boolean on) {
    confidence = on;
    return this;
  }

  Annotating job(Model model) {
    return new Annotating(model, stages, new Request(keep, givenPredicates, confidence), threads);
  }
}
