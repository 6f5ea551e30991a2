package dev.graft;

/**
 * A word with CoNLL-U's columns, of which an unknown one is "_".
 *
 * @param id its place in the sentence, from 1
 * @param head its head's id, 0 for the root, or -1 if that is unknown
 * @param start the code points before it: in the raw text that was annotated, or if the input was
 *     already tokenized, in the sentence's text
 * @param end the same, up to its end
 * @param confidence the probability of its head and relation, or NaN if that was not asked for
 */
public record Word(
    int id,
    String form,
    String lemma,
    String upos,
    String xpos,
    String feats,
    int head,
    String deprel,
    long start,
    long end,
    double confidence) {}
