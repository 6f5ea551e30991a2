package dev.graft.stage;

import dev.graft.text.Sentence;
import java.util.Collections;
import java.util.List;

/** A stage that fills in columns of sentences that are already tokenized. */
public interface Annotator extends Stage {
  /**
   * Annotates a batch, usually of a few thousand words, on the calling thread. A sentence's result
   * does not depend on the others, and whatever the stage does not own comes back unchanged.
   */
  List<Sentence> annotate(List<Sentence> batch, Request request);

  /**
   * What is to be remembered of some corrected sentences: the stage's labels, without the words.
   */
  List<Sentence> labels(List<Sentence> corrected);

  /**
   * A sentence that the stage has annotated, with remembered {@link #labels} in place of its own,
   * for the stage to complete with {@code keep}.
   *
   * @param changed the id of the word that is not the remembered sentence's, or 0
   */
  Sentence recalled(Sentence annotated, Sentence labels, int changed, Request request);

  /** The stage as later ones are to see it, with the labels that they learnt from. */
  default Annotator inner() {
    return this;
  }

  /** Turns the labels of {@link #inner} into the stage's own, once the later stages have run. */
  default List<Sentence> finish(List<Sentence> input, List<Sentence> annotated, Request request) {
    return annotated;
  }

  /** Starts the {@link #labels} of a sentence. */
  static Sentence.Builder wordless(Sentence sentence) {
    return Sentence.of(Collections.nCopies(sentence.size(), "?").toArray(String[]::new));
  }
}
