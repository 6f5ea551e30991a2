package dev.graft.learn;

/**
 * A number that a learner reads and a user may set, with its default, range and help.
 *
 * @param name the stage, a dot and a word, such as {@code parse.epochs}
 */
public record Setting(String name, double standard, double min, double max, String help) {}
