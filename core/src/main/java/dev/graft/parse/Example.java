package dev.graft.parse;

import dev.graft.learn.Progress;
import dev.graft.parse.transition.Oracle;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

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

  /** Training examples, changed where the transitions could not build them. */
  public static List<Example> reachable(List<Sentence> data, Scheme scheme, Progress progress) {
    List<Example> examples = new ArrayList<>();
    int lifted = 0;
    for (Sentence sentence : data) {
      Example example = of(sentence, scheme);
      if (scheme.singleRoot) {
        example.joinRoots();
      }
      if (Arrays.stream(example.heads).noneMatch(head -> head == Sentence.NO_HEAD)) {
        lifted += Oracle.lift(example.heads, scheme.singleRoot);
      }
      examples.add(example);
    }
    if (lifted > 0) {
      progress.note("parse: lifted " + lifted + " arcs that the transitions cannot build");
    }
    return examples;
  }

  public int size() {
    return heads.length;
  }

  /** Hangs later roots on the first, with unknown labels. */
  private void joinRoots() {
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
