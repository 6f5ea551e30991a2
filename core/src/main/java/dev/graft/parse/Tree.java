package dev.graft.parse;

import dev.graft.text.Confidence;
import dev.graft.text.Sentence;
import org.jspecify.annotations.Nullable;

/** A parse apart from its sentence. Word {@code id} is at {@code id - 1}. */
public record Tree(int[] heads, String[] relations, @Nullable Confidence confidence) {
  /**
   * The sentence with this tree.
   *
   * @param kept whether the tree was made to honour the sentence's own arcs
   */
  public Sentence onto(Sentence sentence, boolean kept) {
    return onto(sentence, kept, (word, head) -> relations[word - 1]);
  }

  /** The same for a parse that may have missed a given arc, and so need new relations. */
  public Sentence onto(Sentence sentence, boolean kept, GivenArcs.Relabeller relabeller) {
    return kept
        ? GivenArcs.complete(sentence, heads, relations, confidence, relabeller)
        : sentence.toBuilder().tree(heads, relations).confidence(confidence).build();
  }
}
