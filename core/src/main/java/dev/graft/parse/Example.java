package dev.graft.parse;

import dev.graft.text.Sentence;
import java.util.Arrays;

/**
 * A sentence with the arcs that a parse of it should have: gold ones in training, given ones with
 * {@code --keep}. Unknown heads and labels are -1.
 */
public record Example(Sentence sentence, int[] heads, int[] labels) {
  public static Example of(Sentence sentence, Scheme scheme) {
    int[] labels = new int[sentence.size()];
    Arrays.setAll(labels, i -> scheme.label(sentence, i + 1));
    return new Example(sentence, sentence.heads(), labels);
  }

  public int size() {
    return heads.length;
  }

  /** Hangs later roots on the first, with unknown labels. */
  public void joinRoots() {
    int first = 0;
    for (int i = 0; i < heads.length; i++) {
      if (heads[i] == 0 && first == 0) {
        first = i + 1;
      } else if (heads[i] == 0) {
        heads[i] = first;
        labels[i] = -1;
      }
    }
  }
}
