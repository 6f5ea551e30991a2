package dev.graft;

import java.util.List;
import java.util.Map;

/**
 * What to correct next.
 *
 * @param sentences pre-annotated, the best first
 * @param pool the number of sentences that they were chosen from
 * @param dropped how many of those were not considered, by cause
 */
public record Batch(List<AnnotatedSentence> sentences, long pool, Map<String, Long> dropped) {
  public Batch {
    sentences = List.copyOf(sentences);
    dropped = Map.copyOf(dropped);
  }
}
