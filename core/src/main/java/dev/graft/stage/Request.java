package dev.graft.stage;

/**
 * How to annotate.
 *
 * @param keep treat the input's values as constraints, and fill in only what is unknown
 * @param givenPredicates take the predicates' positions from the input
 * @param confidence attach probabilities to the result
 * @param doubts with those, also weigh the words that got no role, which only selection needs
 */
public record Request(boolean keep, boolean givenPredicates, boolean confidence, boolean doubts) {
  public static final Request DEFAULT = new Request(false, false, false);

  public Request(boolean keep, boolean givenPredicates, boolean confidence) {
    this(keep, givenPredicates, confidence, true);
  }
}
