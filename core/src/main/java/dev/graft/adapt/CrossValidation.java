package dev.graft.adapt;

import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A random split into folds, in which all copies of a sentence are on the same side. */
public final class CrossValidation {
  private final List<Sentence> sentences;
  private final int[] foldOf;
  private final int distinct;

  public CrossValidation(List<Sentence> data, int count, long seed) {
    sentences = new ArrayList<>(data);
    Collections.shuffle(sentences, new Random(seed));
    foldOf = new int[sentences.size()];
    Map<List<String>, Integer> seen = new HashMap<>();
    for (int i = 0; i < foldOf.length; i++) {
      int next = seen.size() % count;
      foldOf[i] = seen.computeIfAbsent(words(sentences.get(i)), words -> next);
    }
    distinct = seen.size();
  }

  /** What copies of a sentence have in common. */
  public static List<String> words(Sentence sentence) {
    return List.of(sentence.column(Column.FORM));
  }

  public int distinct() {
    return distinct;
  }

  public List<Sentence> test(int fold) {
    return select(fold, true);
  }

  /** The other folds, in a random order that differs from fold to fold. */
  public List<Sentence> training(int fold) {
    List<Sentence> training = select(fold, false);
    Collections.shuffle(training, new Random(fold));
    return training;
  }

  private List<Sentence> select(int fold, boolean inside) {
    List<Sentence> selected = new ArrayList<>();
    for (int i = 0; i < foldOf.length; i++) {
      if ((foldOf[i] == fold) == inside) {
        selected.add(sentences.get(i));
      }
    }
    return selected;
  }
}
