package dev.graft.pipeline;

import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Annotates some of a batch's sentences again, together, since the stages are fastest so. */
public final class Redo {
  private Redo() {}

  /**
   * The batch with some sentences replaced.
   *
   * @param task gives the sentence to annotate for a place in the batch, or null to leave it
   */
  public static List<Sentence> some(
      List<Sentence> batch,
      IntFunction<@Nullable Sentence> task,
      UnaryOperator<List<Sentence>> annotator) {
    List<Integer> places = new ArrayList<>();
    List<Sentence> tasks = new ArrayList<>();
    for (int i = 0; i < batch.size(); i++) {
      Sentence open = task.apply(i);
      if (open != null) {
        places.add(i);
        tasks.add(open);
      }
    }
    List<Sentence> result = new ArrayList<>(batch);
    List<Sentence> done = tasks.isEmpty() ? tasks : annotator.apply(tasks);
    for (int i = 0; i < done.size(); i++) {
      result.set(places.get(i), done.get(i));
    }
    return result;
  }
}
