package dev.graft.extract;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row of {@code graft extract}.
 *
 * @param predicate the word as it stands, at the offsets {@code start} to {@code end}
 * @param modal empty if there is none
 * @param confidence the probability that the parties and the polarity are right, or NaN
 */
public record Row(
    Document document,
    @Nullable String sentenceId,
    String sentence,
    String predicate,
    String lemma,
    long start,
    long end,
    String roleset,
    @Nullable String meaning,
    boolean negated,
    String modal,
    double confidence,
    List<Phrase> arguments) {}
