package dev.graft.stage;

/**
 * How to annotate.
 *
 * @param keep treat the input's values as constraints, and fill in only what is unknown
 * @param givenPredicates take the predicates' positions from the input
 * @param confidence attach probabilities to the result
 */
public record Request(boolean keep, boolean givenPredicates, boolean confidence) {
  public static final Request DEFAULT = new Request(false, false, false);
}
