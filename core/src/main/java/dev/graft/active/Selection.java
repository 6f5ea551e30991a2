package dev.graft.active;

import dev.graft.text.Sentence;
import java.util.List;
import java.util.Map;

/**
 * The outcome of a query.
 *
 * @param choices the best first
 * @param batch the same sentences as an annotator should get them
 * @param pool the number of sentences offered
 * @param dropped how many of those were not considered, by cause
 * @param exhausted whether the budget covered all the others
 */
public record Selection(
    List<Choice> choices,
    List<Sentence> batch,
    long pool,
    Map<Dropped, Long> dropped,
    boolean exhausted) {}
