package dev.graft.extract;

import dev.graft.text.DocumentInfo;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row of {@code graft extract}.
 *
 * @param page that on which the sentence starts, or 0 if the document has none
 * @param predicate the word as it stands, at the offsets {@code start} to {@code end}
 * @param modal empty if there is none
 * @param confidence the probability that the parties and the polarity are right, or NaN
 */
public record Row(
    DocumentInfo document,
    int page,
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
