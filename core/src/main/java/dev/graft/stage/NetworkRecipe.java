package dev.graft.stage;

/**
 * The sizes and rates of one network.
 *
 * @param width of the embeddings
 * @param units of each direction of the BiLSTM
 * @param hidden the units of the main head
 * @param labelUnits those of the head for relations, if there is one
 * @param roleUnits those of the head for roles, likewise
 * @param minCount how often a word must occur to get an embedding
 * @param rate the learning rate on a large treebank
 * @param dropout likewise
 * @param words how many a run reads over all its epochs, where the bounds on epochs allow
 * @param adaptationEpochs the passes over a small target
 * @param adaptationWords a target gets up to twice the passes, and a lower rate, to read so many
 */
public record NetworkRecipe(
    boolean readsEncoder,
    int width,
    int units,
    int layers,
    int hidden,
    int labelUnits,
    int roleUnits,
    int minCount,
    double rate,
    double dropout,
    double words,
    int adaptationEpochs,
    double adaptationWords,
    double adaptationDropout) {}
