package dev.graft.stage;

import dev.graft.text.Sentence;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * What a run learns from.
 *
 * @param source the source domain's data, which some methods of adaptation use
 */
public record Dataset(List<Sentence> train, List<Sentence> source, List<Sentence> dev) {
  /** So few words teach mostly their own accidents. */
  private static final int HANDFUL = 300;

  public static boolean isHandful(List<Sentence> sentences) {
    return sentences.stream().mapToLong(Sentence::size).sum() <= HANDFUL;
  }

  public static Dataset of(List<Sentence> train) {
    return new Dataset(train, List.of(), List.of());
  }

  public Dataset map(UnaryOperator<List<Sentence>> change) {
    return new Dataset(change.apply(train), change.apply(source), change.apply(dev));
  }
}
