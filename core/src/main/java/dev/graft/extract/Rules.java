package dev.graft.extract;

/**
 * How propositions become facts.
 *
 * @param all also give rows for auxiliaries, light verbs and predicates without arguments
 * @param split give a row for each conjunct of a party
 */
public record Rules(boolean all, boolean split) {}
