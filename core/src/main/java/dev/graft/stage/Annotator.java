package dev.graft.stage;

import dev.graft.text.Sentence;
import java.util.List;

/** A stage that fills in columns of sentences that are already tokenized. */
public interface Annotator extends Stage {
  /**
   * Annotates a batch, usually of a few thousand words, on the calling thread. A sentence's result
   * does not depend on the others, and whatever the stage does not own comes back unchanged.
   */
  List<Sentence> annotate(List<Sentence> batch, Request request);
}
