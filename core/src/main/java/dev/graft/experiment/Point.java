package dev.graft.experiment;

/**
 * One score on a learning curve.
 *
 * @param series what is compared, such as a method
 * @param size the amount of annotation
 * @param run the fold or seed, from 1
 * @param measure such as "labelled F1"
 */
public record Point(String series, int size, int run, String measure, double score) {}
